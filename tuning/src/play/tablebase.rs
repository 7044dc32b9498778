//! Tablebase labels: random endings with their true result, stored beside each game's inner nodes.
//! Self-play seldom reaches such endings, and its short searches misjudge them.

use std::sync::Arc;

use clap::Args;
use fastrand::Rng;
use rookery::internals::chess::{Color, Piece, PieceKind, Position, Setup};
use rookery::internals::score::Bound;
use rookery::internals::syzygy::{Probing, Tablebases, Wdl};

use crate::arguments::number_in;
use crate::data::board::PackedBoard;
use crate::data::record::{InnerNode, LABEL_DEPTH};

/// A win is only a bound, which leaves the net free to say how near the mate is.
const WIN_SCORE: i16 = 400;
/// A folder may lack most tables, so that few random positions are in it.
const TRIES_PER_LABEL: usize = 200;

#[derive(Args)]
#[command(next_help_heading = "Tablebase labels")]
pub struct TablebaseLabels {
    /// Syzygy tables that label random endings, as a list of folders like `SyzygyPath`
    #[arg(long, value_parser = open, value_name = "FOLDERS")]
    syzygy: Option<Arc<Tablebases>>,
    /// Such labels for each self-play game
    #[arg(long, default_value_t = 8, value_parser = number_in(1..=1000usize), requires = "syzygy")]
    labels: usize,
}

fn open(folders: &str) -> Result<Arc<Tablebases>, String> {
    match Tablebases::open(folders) {
        (_, complaints) if !complaints.is_empty() => Err(complaints.join("; ")),
        (Some(tables), _) if tables.file_count() > 0 => Ok(Arc::new(tables)),
        _ => Err("there are no tables".to_owned()),
    }
}

impl TablebaseLabels {
    /// One game's worth; none without tables.
    pub fn draw(&self, rng: &mut Rng) -> Vec<InnerNode> {
        let probing = Probing { tablebases: self.syzygy.clone(), ..Probing::default() };
        if probing.tablebases.is_none() {
            return Vec::new();
        }
        let endings = (0..self.labels * TRIES_PER_LABEL)
            .filter_map(|_| random_ending(rng.u32(3..=probing.max_pieces() as u32), rng));
        let labels = endings.filter_map(|ending| Some(label(&ending, probing.wdl(&ending)?)));
        labels.take(self.labels).collect()
    }
}

/// `None` unless it is legal and quiet: the net is not asked to see checks and captures.
fn random_ending(men: u32, rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::empty();
    let mut squares: Vec<_> = (0..setup.board.len()).collect();
    rng.shuffle(&mut squares);
    for (index, square) in (0..men as usize).zip(squares) {
        setup.board[square] = Some(match Color::ALL.get(index) {
            Some(&color) => Piece::new(color, PieceKind::King),
            None => {
                let kinds = &PieceKind::ALL[..PieceKind::King.index()];
                Piece::new(rng.choice(Color::ALL)?, *rng.choice(kinds)?)
            }
        });
    }
    let position = setup.validate().ok()?;
    let moves = position.legal_moves();
    let is_quiet = !position.in_check() && moves.iter().all(|mv| mv.is_quiet());
    (is_quiet && !moves.is_empty()).then_some(position)
}

/// It has the greatest depth, so that no training pass leaves it out.
fn label(position: &Position, result: Wdl) -> InnerNode {
    let (score, bound) = match result {
        Wdl::Win => (WIN_SCORE, Bound::Lower),
        Wdl::Draw => (0, Bound::Exact),
        Wdl::Loss => (-WIN_SCORE, Bound::Upper),
    };
    InnerNode { board: PackedBoard::new(position), score, bound, depth: LABEL_DEPTH, turn: 0 }
}
