//! Everything that the threads of one search share.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::recall::TableKeys;
use super::{Control, Line, Signals};
use crate::chess::{Game, Move, Trail, zobrist};
use crate::score::Score;
use crate::syzygy::{Probing, Ranking};
use crate::time::Limits;
use crate::tt::Table;

/// How the root finds the value of one iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// Principal variation search in an aspiration window.
    Pvs,
    /// Zero-window searches, from the last iteration's value.
    Mtdf,
    /// Zero-window searches from plus infinity, which is best-first SSS*.
    Sss,
}

/// The options that shape a search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub multi_pv: usize,
    pub driver: Driver,
    /// How much worse than level a draw is for the side at the root.
    pub contempt: Score,
    pub null_move: bool,
    pub move_overhead: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            driver: Driver::Pvs,
            contempt: 0,
            null_move: true,
            move_overhead: Duration::from_millis(10),
        }
    }
}

pub struct Job {
    pub game: Game,
    /// The legal moves to choose from.
    pub root_moves: Vec<Move>,
    pub limits: Limits,
    pub settings: Settings,
    pub table: Arc<Table>,
    pub control: Control,
    pub probing: Probing,
    /// Made by the first thread to need it.
    pub ranking: OnceLock<Ranking>,
    /// An earlier search's lines, to go on from. Empty to start at depth 1.
    pub resumed: Vec<Line>,
}

impl Job {
    /// A search of every legal move on one thread, starting now, with no tablebases.
    pub fn alone(game: Game, limits: Limits, settings: Settings, table: Arc<Table>) -> Self {
        let signals = Signals::new(false);
        Self {
            root_moves: game.position().legal_moves().to_vec(),
            control: Control::new(&limits, settings.move_overhead, Instant::now(), signals, 1),
            probing: Probing::default(),
            ranking: OnceLock::new(),
            resumed: Vec::new(),
            game,
            limits,
            settings,
            table,
        }
    }

    /// How many lines an iteration yields.
    pub fn line_count(&self) -> usize {
        self.settings.multi_pv.max(1).min(self.root_moves.len())
    }

    /// Equal for jobs that ask the same question: the position, the history that matters, the
    /// contempt and the moves to choose from.
    pub fn fingerprint(&self) -> u64 {
        let root = self.game.position();
        let key = TableKeys::new(self, &Trail::new(&self.game)).of(root, 0);
        let moves = self.root_moves.iter().map(|mv| zobrist::random(mv.bits().into()));
        moves.fold(key ^ u64::from(root.halfmove_clock()), u64::wrapping_add)
    }
}
