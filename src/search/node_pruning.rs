//! Pruning a node before its move loop: RFP, razoring, NMP and ProbCut.

use super::control::Stopped;
use super::lmr::ONE_PLY;
use super::node::{Best, Node, StaticEval};
use super::ordering::{HistoryContext, MovePicker, SpecialMoves};
use super::played::Played;
use super::searcher::Searcher;
use super::{NodeResult, NodeType, Observer, Reason, SearchArgs};
use crate::chess::Position;
use crate::params;
use crate::score::{self, Bound, Score};

type Pruned = Result<Option<NodeResult>, Stopped>;

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Pruned {
        let args = node.args;
        // Estimates cannot say how a proven result compares with another.
        let is_prunable = !args.is_pv()
            && !args.is_root()
            && args.excluded.is_none()
            && !score::is_decisive(args.beta)
            && !self.may_be_in_mating_net(node.position);
        let Some(eval) = node.eval.filter(|_| is_prunable) else { return Ok(None) };

        if reverse_futility_prunes(node, eval) && !node.tt_pv {
            self.observer.beyond_margin(eval.estimate, rfp_margin(node, eval));
            self.store_static_eval(node);
            let trusted = (eval.estimate - args.beta) * params::rfp_return_sixteenths() / 16;
            return Ok(Some(Reason::ReverseFutility.gives(args.beta + trusted)));
        }
        if should_razor(&args, eval.estimate) && !self.in_mate_search {
            self.observer.beyond_margin(eval.estimate, razor_margin(args.depth));
            let score = self.search(node.position, SearchArgs { depth: 0, ..args })?;
            if score <= args.alpha {
                return Ok(Some(Reason::Razoring.gives(score)));
            }
        }
        if let Some(result) = self.null_move_pruning(node, eval)? {
            self.store_static_eval(node);
            return Ok(Some(result));
        }
        self.probcut(node, eval)
    }

    /// NMP: if a null move still holds beta in a shallow search, a real move almost surely will.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &Node, eval: StaticEval) -> Pruned {
        let (position, args) = (node.position, node.args);
        let margin = params::nmp_base_margin() - params::nmp_margin_per_depth() * args.depth;
        if args.depth < params::nmp_min_depth()
            || params::use_nmp_node_type() && args.expected != NodeType::Cut
            || eval.estimate < args.beta
            || eval.corrected < args.beta + margin
            || self.stack.before(args.ply, 1).played.is_none()
            || args.ply < self.nmp_min_ply
            || may_be_zugzwang(position)
            || !(self.job.settings.null_move && params::use_nmp())
        {
            return Ok(None);
        }
        self.observer.beyond_margin(eval.corrected, margin);
        let depth = args.depth - null_move_reduction(args.depth, eval.estimate - args.beta);
        let score = self.search_null_move(node, args.child(depth, NodeType::All))?;
        if score < args.beta || !self.verify_null_move(node, depth)? {
            return Ok(None);
        }
        // A mate that began with a null move proves nothing.
        Ok(Some(Reason::NullMove.gives(if score::is_win(score) { args.beta } else { score })))
    }

    /// Null move verification: at high depths, a search that starts without null moves must
    /// confirm the cutoff, in case of zugzwang.
    #[inline(always)]
    fn verify_null_move(&mut self, node: &Node, depth: i32) -> Result<bool, Stopped> {
        let args = node.args;
        if args.depth < params::nmp_verify_depth()
            || self.nmp_min_ply > 0
            || !params::use_nmp_verification()
        {
            return Ok(true);
        }
        self.nmp_min_ply =
            args.ply + (depth.max(2) * params::nmp_verify_plies_percent() / 100) as usize;
        let score = self.search(node.position, SearchArgs { depth, ..args });
        self.nmp_min_ply = 0;
        Ok(score? >= args.beta)
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: StaticEval) -> Pruned {
        let (position, args) = (node.position, node.args);
        let margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        let probcut_beta = args.beta + margin;
        if args.depth < params::probcut_min_depth()
            || args.expected != NodeType::Cut
            || node.tt_move.is_some_and(|mv| mv.is_quiet())
            || node.entry.is_some_and(|entry| entry.score < probcut_beta)
            || score::is_decisive(probcut_beta)
            || !params::use_probcut()
        {
            return Ok(None);
        }
        let depth = args.depth - params::probcut_reduction();
        let context = HistoryContext::new(node, &self.stack, args.ply);
        let mut picker = MovePicker::new(SpecialMoves::only(node.tt_move));
        picker.only_noisy_with_see(
            (probcut_beta - eval.corrected) * params::probcut_see_sixths() / 6,
        );

        while let Some((mv, _)) = picker.next(self.scorer(node, &context)) {
            let score = self.with_move(node, Played::new(position, mv), |this, child| {
                let at = |depth| {
                    args.zero_window_child(probcut_beta, depth, args.expected.of_first_child())
                };
                // Qsearch first: it refutes most captures cheaply.
                let score = this.search_child(child, at(0))?;
                if score < probcut_beta { Ok(score) } else { this.search_child(child, at(depth)) }
            })?;
            if score >= probcut_beta {
                self.store(node, Best { score, mv: Some(mv) }, Bound::Lower, depth + 1);
                let score = if score::is_decisive(score) { score } else { score - margin };
                return Ok(Some(Reason::ProbCut.gives(score)));
            }
        }
        Ok(None)
    }
}

/// Zugzwang is common with only pawns, and with one piece beside a king that cannot move.
#[inline(always)]
fn may_be_zugzwang(position: &Position) -> bool {
    let pieces = position.non_pawn_pieces(position.side_to_move());
    pieces.is_empty() || !pieces.has_several() && position.flight_squares().is_empty()
}

/// RFP: the eval is so far above beta that the opponent cannot catch up in the remaining depth.
#[inline(always)]
fn reverse_futility_prunes(node: &Node, eval: StaticEval) -> bool {
    params::use_rfp()
        && node.args.depth <= params::rfp_max_depth()
        && eval.estimate - rfp_margin(node, eval) >= node.args.beta
}

#[inline(always)]
fn rfp_margin(node: &Node, eval: StaticEval) -> Score {
    let (position, args) = (node.position, node.args);
    let no_threats =
        (position.threats() & position.non_pawn_pieces(position.side_to_move())).is_empty();
    let opponent_worsening = node.eval_delta.is_some_and(|delta| delta > 0);
    let by_depth = (params::rfp_per_depth() + params::rfp_per_depth_squared() * args.depth)
        * args.depth
        - params::rfp_improving() * i32::from(node.improving);
    let margin = by_depth.max(params::rfp_floor())
        + eval.complexity() * params::rfp_complexity_percent() / 100
        + params::rfp_opponent_not_worsening() * i32::from(!opponent_worsening)
        - params::rfp_no_threats() * i32::from(no_threats);
    margin.max(0)
}

/// Razoring: the eval is so far below alpha that only a capture could help, so qsearch decides.
fn should_razor(args: &SearchArgs, estimate: Score) -> bool {
    params::use_razoring() && estimate + razor_margin(args.depth) < args.alpha
}

fn razor_margin(depth: i32) -> Score {
    params::razor_base() + params::razor_per_depth_squared() * depth * depth
}

fn null_move_reduction(depth: i32, eval_over_beta: Score) -> i32 {
    (params::nmp_reduction() + params::nmp_reduction_per_depth() * depth) / ONE_PLY
        + (eval_over_beta / params::nmp_eval_per_ply()).min(params::nmp_max_eval_reduction())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_depth(depth: i32) -> SearchArgs {
        SearchArgs::zero_window(0, depth, 3, NodeType::Cut)
    }

    #[test]
    fn reverse_futility_needs_more_with_depth_and_under_attack_and_less_when_improving() {
        let [calm, attacked] = ["4k3/8/8/8/3p4/8/8/1N2K3 w", "4k3/8/8/8/3p4/2N5/8/4K3 w"]
            .map(|fen| Position::from_fen(fen).unwrap());
        let least = |position, depth, improving| {
            let node = Node { improving, ..Node::new(position, at_depth(depth)) };
            let eval = |raw| StaticEval { raw, scaled: raw, corrected: raw, estimate: raw };
            (0..=score::MAX_EVAL).find(|&raw| reverse_futility_prunes(&node, eval(raw)))
        };
        assert!(least(&calm, 1, true) > Some(0));
        assert!(least(&calm, 4, false) > least(&calm, 3, false));
        assert!(least(&calm, 4, true) < least(&calm, 4, false));
        assert!(least(&calm, 4, true) < least(&attacked, 4, true));
        assert_eq!(least(&calm, 40, true), None);
    }

    #[test]
    fn razoring_applies_only_near_the_leaves() {
        assert!(should_razor(&at_depth(1), -1500));
        assert!(!should_razor(&at_depth(6), -1500));
    }
}
