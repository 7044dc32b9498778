//! The search's use of endgame tablebases.

use super::correction::CorrectionKeys;
use super::node::{Best, Node};
use super::worker::Searcher;
use super::{Observer, Reason, Verdict};
use crate::score::{self, Bound, INFINITE, Score};
use crate::syzygy::Wdl;

/// A probe costs a disk read, so its result is kept as if it came from a search this much deeper.
const STORED_DEPTH_BONUS: i32 = 6;

impl<O: Observer> Searcher<'_, O> {
    /// Ends the node if the tables answer its question. Their results hold only where the
    /// fifty-move count is zero, which it is wherever a line enters them.
    #[inline(always)]
    pub(super) fn probe_tablebases(
        &mut self,
        node: &mut Node,
        keys: CorrectionKeys,
    ) -> Option<Verdict> {
        if self.tablebase_pieces == 0 || node.position.halfmove_clock() > 0 {
            return None;
        }
        let (task, pieces) = (node.task, node.position.occupied().len());
        let is_worth_it = pieces < self.tablebase_pieces
            || pieces == self.tablebase_pieces && task.depth >= self.job.probing.least_depth;
        if !is_worth_it || task.is_root() || task.excluded.is_some() {
            return None;
        }
        let wdl = self.job.probing.wdl(node.position)?;
        self.meter.count_tablebase_hits(1);
        let score = self.tablebase_score(wdl, task.ply);
        // A win may still turn out to be a mate, which scores more.
        let (bound, is_settled) = match wdl {
            Wdl::Win => (Bound::Lower, score >= task.beta),
            Wdl::Loss => (Bound::Upper, score <= task.alpha),
            Wdl::Draw => (Bound::Exact, true),
        };
        if !is_settled {
            node.proven = if wdl == Wdl::Win { (score, INFINITE) } else { (-INFINITE, score) };
            return None;
        }
        self.evaluate(node, keys);
        self.store(
            node,
            Best { score, mv: None },
            bound,
            (task.depth + STORED_DEPTH_BONUS).min(score::MAX_PLY as i32),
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
