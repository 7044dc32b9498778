//! Principal variation search (PVS): only the first move gets the full window. The others get a
//! reduced zero-window search, and re-searches if they beat alpha.

use super::candidate::Candidate;
use super::control::Stopped;
use super::node::Node;
use super::searcher::Searcher;
use super::{NodeType, Observer};
use crate::chess::Position;
use crate::params;
use crate::score::Score;

impl<O: Observer> Searcher<'_, O> {
    /// Makes a move and searches it.
    #[inline(always)]
    pub(super) fn pvs(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        best_score: Score,
    ) -> Result<Score, Stopped> {
        let args = node.args;
        self.with_move(node, candidate.played, |this, child| {
            let mut depth = candidate.depth;
            if depth < args.depth && this.is_forcing_check(node, child) {
                depth += 1;
            }
            if candidate.number > 1 {
                let score;
                (score, depth) = this.zero_window_search(
                    node,
                    child,
                    &Candidate { depth, ..*candidate },
                    best_score,
                )?;
                if score <= args.alpha || !args.is_pv() {
                    return Ok(score);
                }
            }
            this.search_child(child, args.child(depth, args.expected.of_first_child()))
        })
    }

    /// Whether a later move beats alpha: its score, and the depth for a full-window re-search.
    #[inline(always)]
    fn zero_window_search(
        &mut self,
        node: &Node,
        child: &Position,
        candidate: &Candidate,
        best_score: Score,
    ) -> Result<(Score, i32), Stopped> {
        let args = node.args;
        let at = |depth, expected| args.zero_window_child(args.alpha + 1, depth, expected);
        let mut depth = candidate.depth;
        let reduced = self.lmr_depth(node, child, candidate);
        if reduced < depth {
            self.stack[args.ply].reduction = depth - reduced;
            let score = self.search_child(child, at(reduced, NodeType::Cut));
            self.stack[args.ply].reduction = 0;
            let score = score?;
            if score <= args.alpha {
                return Ok((score, depth));
            }
            if !args.is_root() {
                depth += deeper_or_shallower(score - best_score, depth);
            }
            if depth <= reduced {
                return Ok((score, depth));
            }
        }
        Ok((self.search_child(child, at(depth, args.expected.of_later_child()))?, depth))
    }
}

/// The re-search goes a ply deeper if the reduced search was far above the best score, and a ply
/// shallower if it was barely so.
#[inline(always)]
fn deeper_or_shallower(over_best: Score, depth: i32) -> i32 {
    let deeper =
        over_best > params::deeper_research_margin() + params::deeper_research_per_depth() * depth;
    let shallower = over_best < params::shallower_research_margin();
    i32::from(params::use_deeper_research()) * (i32::from(deeper) - i32::from(shallower))
}
