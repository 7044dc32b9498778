//! Late move reductions (LMR): the less likely a move is to beat alpha, the shallower its search.

use super::candidate::Candidate;
use super::node::Node;
use super::searcher::Searcher;
use super::{NodeType, Observer};
use crate::chess::{MAX_MOVES, Position};
use crate::params;

/// Reductions are summed in fractions of a ply.
pub const ONE_PLY: i32 = 1024;

impl<O: Observer> Searcher<'_, O> {
    /// The depth at which a late move is searched first. `child` is the position after it.
    #[inline(always)]
    pub(super) fn lmr_depth(&self, node: &Node, child: &Position, candidate: &Candidate) -> i32 {
        if !params::use_lmr() {
            return candidate.depth;
        }
        let args = node.args;
        let when = |applies: bool, amount: i32| i32::from(applies) * amount;
        // In a decided game every correction is large, so its size says nothing.
        let complexity = node.complexity().min(params::lmr_max_complexity());
        let many_cutoffs = self.stack[args.ply + 1].cutoffs > params::lmr_cutoff_count();
        let tt_fails_low = node.entry.is_some_and(|entry| entry.score <= args.alpha);
        let tt_is_deep = node.entry.is_some_and(|entry| entry.depth >= args.depth);
        let is_cut_node = args.expected == NodeType::Cut;
        let reduction = base_reduction(args.depth, candidate)
            + when(is_cut_node, params::lmr_cut_node())
            + when(is_cut_node && node.tt_move.is_none(), params::lmr_cut_node_without_tt_move())
            + when(!node.improving, params::lmr_not_improving())
            + when(node.tt_move.is_some_and(|mv| mv.is_noisy()), params::lmr_noisy_tt_move())
            + when(many_cutoffs, params::lmr_many_cutoffs())
            + self.mate_search_reduction(child)
            + self.role.variation().lmr
            - when(args.is_pv() || args.is_root(), params::lmr_pv())
            - when(node.tt_pv, params::lmr_tt_pv())
            - when(node.tt_pv && tt_is_deep, params::lmr_tt_deep())
            + when(node.tt_pv && tt_fails_low, params::lmr_tt_fail_low())
            - when(child.in_check(), params::lmr_check())
            - when(!self.in_mate_search, complexity * params::lmr_complexity());
        // Off the PV, a move may drop straight into qsearch.
        let min_depth = i32::from(node.tt_pv || child.in_check() || self.in_mate_search);
        (candidate.depth - reduction / ONE_PLY).max(min_depth)
    }
}

/// The part of a reduction that comes from the depth, the move count, history and the policy.
#[inline(always)]
pub fn base_reduction(depth: i32, candidate: &Candidate) -> i32 {
    let (base, scale, history_weight) = if candidate.played.mv.is_quiet() {
        (params::lmr_quiet_base(), params::lmr_quiet_scale(), params::lmr_quiet_history())
    } else {
        (params::lmr_noisy_base(), params::lmr_noisy_scale(), params::lmr_noisy_history())
    };
    let logarithm = |value: i32| LOGARITHMS[value as usize % MAX_MOVES];
    base + logarithm(depth) * logarithm(candidate.number) / 1024 * scale / 1024
        - candidate.history * history_weight / 1024
        - candidate.per_logit_above(params::lmr_neutral_logit(), params::lmr_per_logit())
}

/// 1024 ln(n), summed in integers so that every platform searches the same tree.
static LOGARITHMS: [i32; MAX_MOVES] = {
    let mut table = [0; MAX_MOVES];
    let (mut n, mut sum) = (2, 0);
    while n < MAX_MOVES {
        // ln(n / (n - 1)) = 2 artanh(1 / (2n - 1)), and two terms of that series are enough.
        let odd = 2 * n as i64 - 1;
        sum += (2 << 30) / odd + (2 << 30) / (3 * odd * odd * odd);
        table[n] = (sum >> 20) as i32;
        n += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::ordering::PolicyScore;
    use crate::search::played::Played;
    use crate::search::policy::LOGIT;

    #[test]
    fn the_logarithms_are_close_to_the_real_ones() {
        for (n, &logarithm) in LOGARITHMS.iter().enumerate().skip(1) {
            assert!((f64::from(logarithm) - 1024.0 * (n as f64).ln()).abs() < 4.0, "{n}");
        }
    }

    #[test]
    fn reductions_grow_with_depth_and_lateness_and_shrink_with_history_and_policy() {
        let position = Position::start();
        let played = Played::new(&position, position.legal_moves()[0]);
        let reduction = |depth, number, history, logit| {
            let policy = Some(PolicyScore { logit, gap_to_best: 0 });
            base_reduction(depth, &Candidate { played, number, history, logit, policy, depth })
        };
        assert!(reduction(12, 5, 0, 0) > reduction(6, 5, 0, 0));
        assert!(reduction(6, 20, 0, 0) > reduction(6, 5, 0, 0));
        assert!(reduction(6, 5, 9000, 0) < reduction(6, 5, 0, 0));
        assert!(reduction(6, 5, 0, LOGIT) < reduction(6, 5, 0, 0));
    }
}
