//! What a search tells its caller.

use std::time::Duration;

use crate::chess::Move;
use crate::score::Score;

/// A principal variation with its exact score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PvLine {
    pub score: Score,
    pub depth: i32,
    pub selective_depth: usize,
    /// Never empty.
    pub moves: Vec<Move>,
}

impl PvLine {
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }
}

/// The best lines, best first and all of one depth, and the work done on all threads so far.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Empty if there is no move to play.
    pub lines: Vec<PvLine>,
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub elapsed: Duration,
    /// A search whose output must repeat samples the TT itself: the reader would be too late.
    pub repeatable_hashfull: Option<usize>,
}

impl Analysis {
    pub fn is_repeatable(&self) -> bool {
        self.repeatable_hashfull.is_some()
    }

    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}

#[derive(Clone, Debug)]
pub enum Progress {
    /// An iteration is complete.
    Deepened(Analysis),
    /// A long iteration has reached its `number`th root move.
    Considering { depth: i32, mv: Move, number: i32 },
}
