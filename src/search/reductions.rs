//! Changing the depth of a whole node: hindsight, IIR, and the reduction after alpha is raised.
//! Single moves are reduced in `lmr`.

use super::node::Node;
use super::searcher::Searcher;
use super::{NodeType, Observer, SearchArgs};
use crate::params;
use crate::score::{self, MAX_PLY};

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn adjust_depth(&mut self, node: &mut Node) {
        if node.args.is_root() || node.args.excluded.is_some() {
            return;
        }
        node.args.depth += hindsight(node, self.stack.before(node.args.ply, 1).reduction);
        node.args.depth -= internal_iterative_reduction(node);
        node.args.depth = node.args.depth.min(MAX_PLY as i32);
    }
}

/// Hindsight extension or reduction: the parent chose its LMR before this node's eval was known.
#[inline(always)]
fn hindsight(node: &Node, parents_reduction: i32) -> i32 {
    let Some(delta) = node.eval_delta.filter(|_| params::use_hindsight()) else { return 0 };
    if parents_reduction >= params::hindsight_extend_reduction() && delta < 0 {
        1
    } else if parents_reduction > 0
        && node.args.depth > 1
        && delta > params::hindsight_reduce_margin()
    {
        -1
    } else {
        0
    }
}

/// IIR: without a TT move, search a ply less. That leaves a TT move for the next visit.
#[inline(always)]
fn internal_iterative_reduction(node: &Node) -> i32 {
    i32::from(
        params::use_iir()
            && node.tt_move.is_none()
            && node.args.expected != NodeType::All
            && node.args.depth >= params::iir_min_depth(),
    )
}

/// Once a move has raised alpha, the rest get a ply less: a still better one is unlikely.
#[inline(always)]
pub(super) fn reduce_after_alpha_raise(args: &mut SearchArgs) {
    if params::use_alpha_raise_reduction()
        && (params::alpha_raise_min_depth()..=params::alpha_raise_max_depth()).contains(&args.depth)
        && !args.is_root()
        && !score::is_decisive(args.alpha)
    {
        args.depth -= 1;
    }
}
