//! What a session holds between commands, and the commands that are answered on the spot.

use std::io;
use std::sync::Arc;

use super::options::{self, EMBEDDED_NET};
use super::output::Output;
use super::report::Style;
use crate::chess::{CastlingStyle, Game, Position, perft};
use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine};
use crate::eval::Evaluation;
use crate::eval::nnue::Network;

pub const HELP: &str = "\
position startpos [moves e2e4 ...]   set up a game
position fen FEN [moves ...]
go depth N | movetime MS | nodes N   search; also mate N, infinite, searchmoves ...
stop                                 end the search and show the best move
d                                    show the board
eval                                 show what each piece is worth
go perft N                           count the move sequences of length N
bench                                measure the speed
memory                               show what kind of pages hold the hash table
uci                                  list the options
setoption name NAME value VALUE      set one
ucinewgame                           forget earlier searches
quit";

pub struct State {
    pub engine: Engine,
    pub output: Output,
    pub style: Style,
    pub game: Game,
    /// Whether the last `position` was refused, so that `game` is not what the user means.
    pub is_game_refused: bool,
    pub contempt_centipawns: i32,
    pub is_debugging: bool,
    /// Empty for the embedded net.
    eval_file: String,
}

impl State {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            engine: Engine::new(DEFAULT_HASH_MEGABYTES, 1)?,
            output: Output::new(),
            style: Style::default(),
            game: Game::new(Position::start()),
            is_game_refused: false,
            contempt_centipawns: 0,
            is_debugging: false,
            eval_file: String::new(),
        })
    }

    pub fn introduce(&mut self) {
        let mut lines =
            vec![format!("id name {}", crate::NAME), "id author the Rookery developers".to_owned()];
        lines.extend(options::declarations());
        lines.push("uciok".to_owned());
        self.output.print(&lines.join("\n"));
    }

    pub fn set_game(&mut self, game: Result<Box<Game>, String>) -> Result<(), String> {
        self.is_game_refused = game.is_err();
        self.game = *game?;
        Ok(())
    }

    pub fn set_eval_file(&mut self, path: &str) -> Result<(), String> {
        let path = if path.eq_ignore_ascii_case(EMBEDDED_NET) { "" } else { path };
        if path != self.eval_file {
            self.engine.set_evaluation(match path {
                "" => Evaluation::embedded().map_err(|cause| cause.to_string())?,
                _ => Evaluation::Network(Arc::new(
                    Network::load(path).map_err(|cause| cause.to_string())?,
                )),
            });
            path.clone_into(&mut self.eval_file);
        }
        Ok(())
    }

    pub fn describe_memory(&mut self) {
        let table = self.engine.table();
        let (kind, share) = table.describe_pages();
        let (size, percent) = (table.megabytes(), (share * 100.0).floor());
        self.output.print(&format!("info string Hash {size} MB in {kind} pages, {percent}% huge"));
    }
}

/// Perft with a line for each root move and one for the total, unless `keep_going` says no first.
pub fn divide(
    position: &Position,
    depth: u32,
    castling: CastlingStyle,
    keep_going: &impl Fn() -> bool,
    mut print: impl FnMut(String),
) {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(leaves) = perft(&position.play(mv), depth - 1, keep_going) else { return };
        print(format!("{}: {leaves}", mv.to_uci(castling)));
        total += leaves;
    }
    print(format!("\nNodes searched: {total}"));
}
