//! Pruning single moves: LMP, futility pruning, history pruning and SEE pruning.

use super::candidate::Candidate;
use super::lmr::{ONE_PLY, base_reduction};
use super::node::Node;
use super::ordering::MovePicker;
use super::searcher::Searcher;
use super::{Observer, PruneRule};
use crate::params;
use crate::score::{self, Score};

impl<O: Observer> Searcher<'_, O> {
    /// Whether to prune this move. Where that holds for all later quiet moves, they go too.
    #[inline(always)]
    pub(super) fn prune_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        let mv = candidate.played.mv;
        if !may_prune(node) || self.is_mate_search_check(node.position, mv) {
            return false;
        }
        let rule =
            if mv.is_quiet() { prune_quiet(node, candidate) } else { prune_noisy(node, candidate) };
        let Some(rule) = rule else { return false };
        self.observer.pruned(mv, rule);
        if mv.is_quiet() && matches!(rule, PruneRule::LateMove | PruneRule::Futility) {
            self.skip_quiets(picker, rule);
        }
        true
    }

    /// LMP and futility pruning ahead of time, which saves generating and scoring the quiet moves.
    #[inline(always)]
    pub(super) fn prune_remaining_quiets(
        &mut self,
        node: &Node,
        tried: i32,
        picker: &mut MovePicker,
    ) {
        let depth = node.args.depth;
        let lmr_depth = (depth - params::futility_all_quiets_reduction()).max(0);
        let margin = params::futility_all_quiets_base() + params::futility_per_depth() * lmr_depth;
        if params::use_lmp() && tried >= lmp_limit(depth, node.improving) && may_prune(node) {
            self.skip_quiets(picker, PruneRule::LateMove);
        } else if is_futile(node, margin) && may_prune(node) {
            self.skip_quiets(picker, PruneRule::Futility);
        }
    }

    /// A mate search must still reach the checks among them.
    #[inline(always)]
    fn skip_quiets(&mut self, picker: &mut MovePicker, rule: PruneRule) {
        if !self.in_mate_search {
            picker.skip_quiets();
            self.observer.pruned_quiets(rule);
        }
    }
}

#[inline(always)]
fn may_prune(node: &Node) -> bool {
    !node.args.is_root()
        && !node.has_desperado
        && node.position.non_pawn_pieces(node.position.side_to_move()).any()
}

#[inline(always)]
fn is_futile(node: &Node, margin: Score) -> bool {
    params::use_futility_pruning() && node.eval_over_alpha().is_some_and(|over| over + margin <= 0)
}

#[inline(always)]
fn prune_quiet(node: &Node, candidate: &Candidate) -> Option<PruneRule> {
    let (mv, depth) = (candidate.played.mv, node.args.depth);

    // LMP: by the move count, or by how far the policy rates the move below its best.
    let max_gap = params::lmp_policy_gap_base() + params::lmp_policy_gap_per_depth() * depth;
    if params::use_lmp()
        && (candidate.number > lmp_limit(depth, node.improving)
            || candidate.policy.is_some_and(|policy| policy.gap_to_best > max_gap))
    {
        return Some(PruneRule::LateMove);
    }

    // Futility pruning. Against a won alpha every move looks futile, and a quicker win would never
    // be found, so it then stays near the leaves.
    let lmr_depth = likely_depth(node, candidate);
    let futility_margin = params::futility_base()
        + params::futility_per_depth() * lmr_depth
        + candidate.per_logit_above(params::futility_neutral_logit(), params::futility_per_logit());
    let max_depth = if score::is_win(node.args.alpha) {
        params::futility_max_depth_when_won()
    } else {
        params::futility_max_depth()
    };
    if lmr_depth <= max_depth
        && is_futile(node, futility_margin)
        && !node.position.checks_directly(mv)
    {
        return Some(PruneRule::Futility);
    }

    if params::use_history_pruning()
        && depth <= params::history_prune_max_depth()
        && candidate.history < -params::history_prune_per_depth() * depth
    {
        return Some(PruneRule::History);
    }
    see_pruning(node, candidate, -params::see_quiet_per_depth_squared() * lmr_depth * lmr_depth)
}

#[inline(always)]
fn prune_noisy(node: &Node, candidate: &Candidate) -> Option<PruneRule> {
    if is_futile_capture(node, candidate) {
        return Some(PruneRule::Futility);
    }
    let depth = node.args.depth;
    let see_threshold =
        -params::see_noisy_per_depth() * depth - candidate.history / params::see_history_divisor();
    see_pruning(node, candidate, see_threshold.min(0))
}

/// Futility pruning for captures: even a free victim would leave the eval below alpha.
#[inline(always)]
fn is_futile_capture(node: &Node, candidate: &Candidate) -> bool {
    let (position, mv) = (node.position, candidate.played.mv);
    let lmr_depth = likely_depth(node, candidate);
    let margin = params::capture_futility_base()
        + params::capture_futility_per_depth() * lmr_depth
        + position.material_gain(mv) * params::capture_futility_victim_percent() / 100
        + candidate.history / params::see_history_divisor();
    params::use_capture_futility()
        && lmr_depth <= params::capture_futility_max_depth()
        && !score::is_win(node.args.alpha)
        && is_futile(node, margin)
        && !position.checks_directly(mv)
}

/// The depth that LMR would probably leave.
#[inline(always)]
fn likely_depth(node: &Node, candidate: &Candidate) -> i32 {
    (node.args.depth - base_reduction(node.args.depth, candidate) / ONE_PLY).max(0)
}

#[inline(always)]
fn see_pruning(node: &Node, candidate: &Candidate, threshold: i32) -> Option<PruneRule> {
    (params::use_see_pruning() && !node.position.see_ge(candidate.played.mv, threshold))
        .then_some(PruneRule::Exchange)
}

/// How many moves are tried before LMP drops the remaining quiet ones.
fn lmp_limit(depth: i32, improving: bool) -> i32 {
    let thousandths = params::lmp_base() + params::lmp_per_depth_squared() * depth * depth;
    (thousandths / 1000) >> u32::from(!improving)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_moves_are_tried_with_depth_and_when_improving() {
        assert!(lmp_limit(1, false) >= 1);
        assert!(lmp_limit(4, false) > lmp_limit(3, false));
        assert!(lmp_limit(4, true) > lmp_limit(4, false));
    }
}
