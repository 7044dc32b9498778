//! Aspiration windows: a narrow window round the expected score, widened until the score is inside.

use crate::chess::Position;
use crate::params;
use crate::score::{self, INFINITE, Score};
use crate::search::PvLine;
use crate::search::control::Stopped;
use crate::search::searcher::Searcher;
use crate::search::{NodeType, Observer, SearchArgs};

/// Shallow scores swing too much to aim at. Large ones are less steady, so their windows are wider.
pub fn initial_margin(depth: i32, guess: Option<Score>) -> Score {
    match guess {
        Some(guess) if params::use_aspiration() && depth >= params::aspiration_min_depth() => {
            params::aspiration_window() + guess * guess / params::aspiration_score_divisor()
        }
        _ => 2 * INFINITE,
    }
}

impl<O: Observer> Searcher<'_, O> {
    pub(super) fn aspiration_search(
        &mut self,
        root: &Position,
        guess: Score,
        mut margin: Score,
    ) -> Result<PvLine, Stopped> {
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        let mut fail_high_reduction = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let depth = (self.root_depth - fail_high_reduction).max(1);
            let args =
                SearchArgs { alpha, beta, depth, ply: 0, expected: NodeType::Pv, excluded: None };
            let score = self.search(root, args)?;
            if score <= alpha {
                (alpha, beta) = (score - margin, alpha.midpoint(beta).max(alpha + 1));
                fail_high_reduction = 0;
            } else if score >= beta {
                beta = score + margin;
                // Each fail high takes a ply off the next try: the move is good enough already.
                fail_high_reduction = if score::is_decisive(score) {
                    0
                } else {
                    (fail_high_reduction + 1).min(params::aspiration_max_reduction())
                };
            } else if let Some(line) = self.root.best_so_far.take() {
                return Ok(line);
            }
            margin =
                (margin + 1 + margin * params::aspiration_growth_percent() / 100).min(2 * INFINITE);
        }
    }
}
