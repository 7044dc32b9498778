//! The PVS driver: a narrow window round the expected score, widened until the score falls inside.

use super::Line;
use crate::chess::Position;
use crate::params;
use crate::score::{self, INFINITE, Score};
use crate::search::control::Stopped;
use crate::search::worker::Searcher;
use crate::search::{NodeType, Observer, Task};

/// Shallower scores swing too much to aim at.
const LEAST_DEPTH: i32 = 4;
/// Each fail high takes a ply off the next try, up to this many: the move is good enough already.
const MOST_PLIES_SAVED: i32 = 3;

/// Large scores are less steady, so their windows are wider.
pub fn initial_margin(depth: i32, guess: Option<Score>) -> Score {
    match guess {
        Some(guess) if depth >= LEAST_DEPTH => params::aspiration_window() + guess * guess / 12_000,
        _ => 2 * INFINITE,
    }
}

impl<O: Observer> Searcher<'_, O> {
    pub(super) fn aspire(
        &mut self,
        root: &Position,
        guess: Score,
        mut margin: Score,
    ) -> Result<Line, Stopped> {
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        let mut plies_saved = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let depth = (self.root_depth - plies_saved).max(1);
            let task = Task { alpha, beta, depth, ply: 0, expected: NodeType::Pv, excluded: None };
            let score = self.search(root, task)?;
            if score <= alpha {
                (alpha, beta) = (score - margin, alpha.midpoint(beta).max(alpha + 1));
                plies_saved = 0;
            } else if score >= beta {
                beta = score + margin;
                plies_saved = if score::is_decisive(score) {
                    0
                } else {
                    (plies_saved + 1).min(MOST_PLIES_SAVED)
                };
            } else if let Some(line) = self.root.leader.take() {
                return Ok(line);
            }
            margin =
                (margin + 1 + margin * params::aspiration_growth_percent() / 100).min(2 * INFINITE);
        }
    }
}
