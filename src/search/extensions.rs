//! Singular extension, with low-depth, double, triple and negative extensions and multi-cut.

use std::ops::ControlFlow::{self, Break, Continue};

use super::control::Stopped;
use super::node::Node;
use super::played::Played;
use super::searcher::Searcher;
use super::{NodeResult, NodeType, Observer, Reason, SearchArgs};
use crate::chess::Move;
use crate::params;
use crate::score::{self, Bound};

impl<O: Observer> Searcher<'_, O> {
    /// Extensions end some way beyond the root's depth, or a forcing line could go on for ever.
    #[inline(always)]
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < params::extension_ply_factor() * self.root_depth
    }

    /// A piece that goes to and fro in a fortress has a singular move at every turn. Extending those
    /// would blow up the search for nothing.
    #[inline(always)]
    fn is_shuffle(&self, node: &Node, mv: Move) -> bool {
        let undoes = |earlier: Played| earlier.mv.from() == mv.to() && earlier.mv.to() == mv.from();
        i32::from(node.position.halfmove_clock()) >= params::singular_shuffle_plies()
            && self.stack.before(node.args.ply, 2).played.is_some_and(undoes)
    }

    /// The TT move's extension. A shallow search without it shows whether it is the only good
    /// move. If another also reaches beta, the node is cut instead (multi-cut).
    #[inline(always)]
    pub(super) fn singular_extension(
        &mut self,
        node: &Node,
    ) -> Result<ControlFlow<NodeResult, i32>, Stopped> {
        let args = node.args;
        let (Some(entry), Some(mv)) = (node.entry, node.tt_move) else { return Ok(Continue(0)) };
        if args.is_root()
            || args.excluded.is_some()
            || !self.may_extend(args.ply)
            || entry.bound == Bound::Upper
            || score::is_decisive(entry.score)
            || self.is_shuffle(node, mv)
            || !params::use_singular_extension()
        {
            return Ok(Continue(0));
        }
        if args.depth < params::singular_min_depth() + i32::from(node.tt_pv) {
            return Ok(Continue(low_depth_extension(node, entry.bound)));
        }
        if entry.depth < args.depth - params::singular_tt_depth_margin() {
            return Ok(Continue(0));
        }
        let scale = 1 + i32::from(node.tt_pv && !args.is_pv());
        let singular_beta =
            entry.score - args.depth * scale * params::singular_margin_sixteenths() / 16;
        let expected = if args.is_pv() { NodeType::All } else { args.expected };
        let window =
            SearchArgs::zero_window(singular_beta, (args.depth - 1) / 2, args.ply, expected);
        let singular_score =
            self.search(node.position, SearchArgs { excluded: Some(mv), ..window })?;

        let margin = singular_beta - singular_score;
        Ok(if margin > 0 {
            // Where the eval is often wrong, depth is worth more.
            let double_margin = params::double_extension_margin()
                - node.complexity() * params::double_extension_complexity_percent() / 100;
            // A mate search reduces too little to pay for more than one ply.
            let double = !args.is_pv() && !self.in_mate_search && margin > double_margin;
            let triple = double && mv.is_quiet() && margin > params::triple_extension_margin();
            Continue(1 + i32::from(double) + i32::from(triple))
        } else if params::use_multi_cut()
            && singular_score >= args.beta
            && !args.is_pv()
            && !score::is_decisive(singular_score)
        {
            Break(Reason::MultiCut.gives(singular_score))
        } else if params::use_negative_extension()
            && (entry.score >= args.beta || args.expected == NodeType::Cut)
        {
            Continue(-params::negative_extension())
        } else {
            Continue(0)
        })
    }
}

/// Low-depth singular extension: where a search would cost too much, a TT move that failed high
/// although the eval is well below alpha is taken to be singular.
#[inline(always)]
fn low_depth_extension(node: &Node, bound: Bound) -> i32 {
    i32::from(
        params::use_low_depth_singular_extension()
            && node.args.expected == NodeType::Cut
            && bound == Bound::Lower
            && node
                .eval_over_alpha()
                .is_some_and(|over| over <= -params::singular_low_depth_margin()),
    )
}
