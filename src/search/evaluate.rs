//! The static evaluation of a node, and what its trend along the line says.

use super::Observer;
use super::correction::CorrectionKeys;
use super::node::{Node, StaticEval};
use super::worker::Searcher;
use crate::chess::FIFTY_MOVE_PLIES;
use crate::params;
use crate::score::{self, MAX_EVAL, Score};

/// Half-moves without progress that are not yet held against an advantage.
const PATIENCE: u16 = 10;

/// An advantage that makes no progress is worth less and less.
fn fade(eval: Score, halfmove_clock: u16) -> Score {
    let idle = Score::from(halfmove_clock.min(FIFTY_MOVE_PLIES).saturating_sub(PATIENCE));
    eval * (192 - idle) / 192
}

impl<O: Observer> Searcher<'_, O> {
    /// Comes before the table is probed, so that the two waits for memory overlap.
    #[inline(always)]
    pub(super) fn prefetch_corrections(&self, node: &Node) -> CorrectionKeys {
        let keys = CorrectionKeys::new(node.position, &self.stack, node.task.ply);
        self.corrections.prefetch(&keys);
        keys
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node, keys: CorrectionKeys) {
        let position = node.position;
        if position.in_check() {
            return;
        }
        let raw = node.entry.map_or_else(|| self.evaluator.evaluate(position), |entry| entry.eval);
        let correction = self.corrections.of(&keys);
        let corrected =
            (fade(raw, position.halfmove_clock()) + correction).clamp(-MAX_EVAL, MAX_EVAL);
        let better_guess = node.entry.filter(|entry| {
            node.task.excluded.is_none()
                && !score::is_decisive(entry.score)
                && entry.settles(corrected)
        });
        let estimate = better_guess.map_or(corrected, |entry| entry.score);
        node.eval = Some(StaticEval { raw, corrected, estimate, keys });
    }

    /// Finds whether the side to move is improving, and credits the opponent's last quiet move
    /// with what it did to the evaluation.
    #[inline(always)]
    pub(super) fn compare_with_earlier_plies(&mut self, node: &mut Node) {
        let ply = node.task.ply;
        self.stack[ply].eval = node.eval.map(|eval| eval.corrected);
        let Some(eval) = self.stack[ply].eval else { return };
        let own_earlier = self.stack.before(ply, 2).eval.or(self.stack.before(ply, 4).eval);
        node.improving = own_earlier.is_none_or(|earlier| eval > earlier);

        let parent = self.stack.before(ply, 1);
        node.windfall = parent.eval.map(|before| eval + before);
        if let (Some(played), Some(windfall)) = (parent.played, node.windfall)
            && played.mv.is_quiet()
            && node.task.excluded.is_none()
        {
            let their_gain = (-windfall).clamp(-150, 150) + 40;
            self.histories.reward_butterfly(played, their_gain * params::history_eval_swing());
        }
    }
}
