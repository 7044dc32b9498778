//! The search's use of endgame tablebases.

use super::node::{Best, Node};
use super::searcher::Searcher;
use super::{NodeResult, Observer, Reason};
use crate::params;
use crate::score::{self, Bound, INFINITE, Score};
use crate::syzygy::Wdl;

impl<O: Observer> Searcher<'_, O> {
    /// Ends the node if the tablebases settle it. Their results hold only where the
    /// fifty-move count is zero, which it is wherever a line enters them.
    #[inline(always)]
    pub(super) fn probe_tablebases(&mut self, node: &mut Node) -> Option<NodeResult> {
        if self.tablebase_pieces == 0 || node.position.halfmove_clock() > 0 {
            return None;
        }
        let (args, pieces) = (node.args, node.position.occupied().len());
        let is_worth_it = pieces < self.tablebase_pieces
            || pieces == self.tablebase_pieces && args.depth >= self.job.probing.min_depth;
        if !is_worth_it || args.is_root() || args.excluded.is_some() {
            return None;
        }
        let wdl = self.job.probing.wdl(node.position)?;
        self.counter.count_tablebase_hits(1);
        let score = self.tablebase_score(wdl, args.ply);
        // A win may still turn out to be a mate, which scores more.
        let (bound, is_settled) = match wdl {
            Wdl::Win => (Bound::Lower, score >= args.beta),
            Wdl::Loss => (Bound::Upper, score <= args.alpha),
            Wdl::Draw => (Bound::Exact, true),
        };
        if !is_settled {
            node.tablebase_bounds =
                if wdl == Wdl::Win { (score, INFINITE) } else { (-INFINITE, score) };
            return None;
        }
        // A probe can cost a disk read, so it is stored as if from a deeper search.
        self.evaluate(node);
        self.store(
            node,
            Best { score, mv: None },
            bound,
            (args.depth + params::tablebase_depth_bonus()).min(score::MAX_PLY as i32),
        );
        Some(Reason::Tablebase.gives(score))
    }

    pub(super) fn tablebase_score(&self, wdl: Wdl, ply: usize) -> Score {
        match wdl {
            Wdl::Win => score::tablebase_win_at(ply),
            Wdl::Draw => self.draw_score(ply),
            Wdl::Loss => -score::tablebase_win_at(ply),
        }
    }
}
