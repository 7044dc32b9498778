//! Ending a node before its move loop, when the result is all but certain.

use super::control::Stopped;
use super::history::{Context, Played};
use super::node::{Best, Node, StaticEval};
use super::picker::{Hints, Picker};
use super::reduce::ONE_PLY;
use super::worker::Searcher;
use super::{NodeType, Observer, Reason, Task, Verdict};
use crate::params;
use crate::score::{self, Bound, Score};

const NULL_MOVE_DEPTH: i32 = 3;
/// From this depth a null-move cutoff is confirmed by a real search, in case of zugzwang.
const NULL_MOVE_VERIFY_DEPTH: i32 = 14;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 4;

type Pruned = Result<Option<Verdict>, Stopped>;

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Pruned {
        let task = node.task;
        // Estimates cannot say how a proven result compares with another.
        let is_prunable = !task.is_pv()
            && !task.is_root()
            && task.excluded.is_none()
            && !score::is_decisive(task.beta)
            && !self.is_cornered(node.position);
        let Some(eval) = node.eval.filter(|_| is_prunable) else { return Ok(None) };

        if is_far_above_beta(node, eval) && !node.was_pv {
            self.store_stand_pat(node);
            return Ok(Some(Reason::ReverseFutility.gives(task.beta.midpoint(eval.estimate))));
        }
        if is_far_below_alpha(&task, eval.estimate) && !self.is_hunting {
            let score = self.search(node.position, Task { depth: 0, ..task })?;
            if score <= task.alpha {
                return Ok(Some(Reason::Razoring.gives(score)));
            }
        }
        if let Some(verdict) = self.try_null_move(node, eval)? {
            self.store_stand_pat(node);
            return Ok(Some(verdict));
        }
        self.try_probcut(node, eval)
    }

    /// If passing still holds beta in a shallow search, a real move will almost surely do so.
    /// With only pawns left, having to move is too often a burden for that to be true.
    #[inline(always)]
    fn try_null_move(&mut self, node: &Node, eval: StaticEval) -> Pruned {
        let (position, task) = (node.position, node.task);
        let margin =
            params::null_move_base_margin() - params::null_move_margin_per_depth() * task.depth;
        if task.depth < NULL_MOVE_DEPTH
            || eval.estimate < task.beta
            || eval.corrected < task.beta + margin
            || self.stack.before(task.ply, 1).played.is_none()
            || task.ply < self.null_move_from_ply
            || position.officers(position.side_to_move()).is_empty()
            || !self.job.settings.null_move
        {
            return Ok(None);
        }
        let depth = task.depth - null_move_reduction(task.depth, eval.estimate - task.beta);
        let score = self.search_after_pass(node, task.child(depth, NodeType::All))?;
        if score < task.beta {
            return Ok(None);
        }
        if task.depth >= NULL_MOVE_VERIFY_DEPTH && self.null_move_from_ply == 0 {
            self.null_move_from_ply = task.ply + (depth.max(2) * 3 / 4) as usize;
            let verified = self.search(position, Task { depth, ..task });
            self.null_move_from_ply = 0;
            if verified? < task.beta {
                return Ok(None);
            }
        }
        // A mate that began with a pass proves nothing.
        Ok(Some(Reason::NullMove.gives(if score::is_win(score) { task.beta } else { score })))
    }

    /// If a capture clears beta by a wide margin in a shallow search, it will clear it in a deep one.
    #[inline(always)]
    fn try_probcut(&mut self, node: &Node, eval: StaticEval) -> Pruned {
        let (position, task) = (node.position, node.task);
        let margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        let target = task.beta + margin;
        let known_to_fall_short = node.entry.is_some_and(|entry| entry.score < target);
        if task.depth < PROBCUT_DEPTH || known_to_fall_short || score::is_decisive(target) {
            return Ok(None);
        }
        let depth = task.depth - PROBCUT_REDUCTION;
        let context = Context::new(position, &self.stack, task.ply);
        let mut picker = Picker::all(Hints { hash_move: node.hash_move, ..Hints::default() });
        picker.keep_to_gains((target - eval.corrected) * 2 / 3);

        while let Some((mv, _)) = picker.next(self.adviser(node, &context)) {
            let score = self.after_move(node, Played::new(position, mv), |this, child| {
                let expected = task.expected.of_first_child();
                let glance = this.search_child(child, task.scout(target, 0, expected))?;
                if glance < target {
                    return Ok(glance);
                }
                this.search_child(child, task.scout(target, depth, expected))
            })?;
            if score >= target {
                self.store(node, Best { score, mv: Some(mv) }, Bound::Lower, depth + 1);
                let trusted = if score::is_decisive(score) { score } else { score - margin };
                return Ok(Some(Reason::ProbCut.gives(trusted)));
            }
        }
        Ok(None)
    }
}

/// Reverse futility: the opponent cannot win back this much in the depth that is left.
#[inline(always)]
fn is_far_above_beta(node: &Node, eval: StaticEval) -> bool {
    let (position, task) = (node.position, node.task);
    let is_calm = (position.threats() & position.officers(position.side_to_move())).is_empty();
    let has_windfall = node.windfall.is_some_and(|windfall| windfall > 0);
    let by_depth = params::reverse_futility_per_depth() * task.depth
        - params::reverse_futility_improving() * i32::from(node.improving);
    let margin = by_depth.max(params::reverse_futility_floor())
        + eval.doubt() / 2
        + params::reverse_futility_no_windfall() * i32::from(!has_windfall)
        - params::reverse_futility_calm() * i32::from(is_calm);
    task.depth <= params::reverse_futility_depth() && eval.estimate - margin.max(0) >= task.beta
}

/// Razoring: only a capture could make up this much, so the quiescence search may decide.
fn is_far_below_alpha(task: &Task, estimate: Score) -> bool {
    let margin = params::razor_base() + params::razor_per_depth_squared() * task.depth * task.depth;
    estimate + margin < task.alpha
}

fn null_move_reduction(depth: i32, surplus: Score) -> i32 {
    (params::null_move_reduction() + params::null_move_reduction_per_depth() * depth) / ONE_PLY
        + (surplus / params::null_move_surplus_per_ply()).min(3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::correction::CorrectionKeys;
    use crate::search::stack::Stack;

    fn at_depth(depth: i32) -> Task {
        Task::zero_window(0, depth, 3, NodeType::Cut)
    }

    #[test]
    fn reverse_futility_needs_more_with_depth_and_under_attack_and_less_when_improving() {
        let [calm, attacked] = ["4k3/8/8/8/3p4/8/8/1N2K3 w", "4k3/8/8/8/3p4/2N5/8/4K3 w"]
            .map(|fen| Position::from_fen(fen).unwrap());
        let least = |position, depth, improving| {
            let node = Node { improving, ..Node::new(position, at_depth(depth)) };
            let keys = CorrectionKeys::new(position, &Stack::new(), 0);
            let eval = |raw| StaticEval { raw, corrected: raw, estimate: raw, keys };
            (0..=score::MAX_EVAL).find(|&raw| is_far_above_beta(&node, eval(raw)))
        };
        assert!(least(&calm, 1, true) > Some(0));
        assert!(least(&calm, 4, false) > least(&calm, 3, false));
        assert!(least(&calm, 4, true) < least(&calm, 4, false));
        assert!(least(&calm, 4, true) < least(&attacked, 4, true));
        assert_eq!(least(&calm, 40, true), None);
    }

    #[test]
    fn razoring_applies_only_near_the_leaves() {
        assert!(is_far_below_alpha(&at_depth(1), -1500));
        assert!(!is_far_below_alpha(&at_depth(6), -1500));
    }
}
