//! Feeding a node's result back into move ordering and the evaluation.

use arrayvec::ArrayVec;

use super::Observer;
use super::history::{Context, Played};
use super::node::{Best, Node};
use super::worker::Searcher;
use crate::chess::Move;
use crate::params;
use crate::score;

/// The first moves that were searched at a node without becoming its best.
pub struct Failures(ArrayVec<Played, 32>);

impl Failures {
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub fn note(&mut self, played: Played) {
        if !self.0.is_full() {
            self.0.push(played);
        }
    }
}

fn bonus(depth: i32) -> i32 {
    (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
        .min(params::history_bonus_cap())
}

fn malus(depth: i32) -> i32 {
    (params::history_malus_per_depth() * depth - params::history_malus_offset())
        .min(params::history_malus_cap())
}

impl<O: Observer> Searcher<'_, O> {
    /// Rewards the best move and punishes those that were tried in vain. A quiet move is not
    /// blamed for losing to a capture.
    #[inline(always)]
    pub(super) fn learn_from_best_move(
        &mut self,
        node: &Node,
        context: &Context,
        mv: Move,
        failures: &Failures,
    ) {
        let (position, task) = (node.position, node.task);
        let best = Played::new(position, mv);
        if mv.is_noisy() {
            self.histories.reward_noisy(position, best, bonus(task.depth));
        } else {
            self.histories.reward_quiet(context, best, bonus(task.depth));
            self.stack[task.ply].killer = Some(mv);
            if let Some(previous) = self.stack.before(task.ply, 1).played {
                self.histories.set_countermove(previous, mv);
            }
        }
        for &failure in &failures.0 {
            if failure.mv.is_noisy() {
                self.histories.reward_noisy(position, failure, -malus(task.depth));
            } else if mv.is_quiet() {
                self.histories.reward_quiet(context, failure, -malus(task.depth));
            }
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_result(&mut self, node: &Node, best: Best) {
        let task = node.task;
        if task.excluded.is_some() {
            return;
        }
        // An expected cut node found no answer, so the opponent's move was better than thought.
        if best.mv.is_none()
            && task.expected != super::NodeType::All
            && let Some(previous) = self.stack.before(task.ply, 1).played
            && previous.mv.is_quiet()
        {
            let context = Context::new(node.position, &self.stack, task.ply - 1);
            let bonus = bonus(task.depth) * params::history_fail_low_percent() / 100;
            self.histories.reward_quiet(&context, previous, bonus);
        }
        // A capture's gain is no error of the evaluation, and a bound shows an error one way only.
        if let Some(eval) = node.eval
            && best.mv.is_none_or(Move::is_quiet)
            && !score::is_decisive(best.score)
            && best.bound(task.beta).settles(best.score, eval.corrected)
        {
            self.corrections.learn(&eval.keys, best.score - eval.corrected, task.depth);
        }
    }
}
