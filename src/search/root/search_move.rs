//! The search of a root move, which also reports it, counts its nodes and keeps its line.

use std::time::Duration;

use super::Role;
use crate::score::{self, Score};
use crate::search::candidate::Candidate;
use crate::search::control::Stopped;
use crate::search::node::Node;
use crate::search::searcher::Searcher;
use crate::search::{Observer, Progress, PvLine};

/// Only a search that has run this long sends `currmove`.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);
const ANNOUNCE_AFTER_NODES: u64 = 1_000_000;

impl<O: Observer> Searcher<'_, O> {
    #[inline(never)]
    pub(in crate::search) fn search_root_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
    ) -> Result<Score, Stopped> {
        let mv = candidate.played.mv;
        if let Role::Main { report } = self.role
            && self.is_long_search()
        {
            report(Progress::Considering { depth: self.root_depth, mv, number: candidate.number });
        }
        let nodes_before = self.counter.nodes();
        let score = self.pvs(node, candidate, node.args.alpha)?;
        self.root.add_nodes(mv, self.counter.nodes() - nodes_before);
        Ok(score)
    }

    fn is_long_search(&self) -> bool {
        let (job, nodes) = (self.job, self.counter.nodes());
        nodes > ANNOUNCE_AFTER_NODES
            && (job.repeats_output || job.control.elapsed() >= ANNOUNCE_AFTER)
    }

    /// Records that the root's PV has just got above alpha with `score`.
    #[cold]
    pub(in crate::search) fn note_best_root_move(&mut self, node: &Node, score: Score) {
        let moves = self.pv.of_root();
        let earlier = self.root.first_to_try.replace(moves[0]);
        self.root.changes += u32::from(earlier.is_some_and(|earlier| earlier != moves[0]));
        if score < node.args.beta {
            // The tablebases know better than the search, unless it has found the mate.
            let known = self.root.tablebase_result(moves[0]).filter(|_| !score::is_mate(score));
            let score = known.map_or(score, |wdl| self.tablebase_score(wdl, 0));
            let (depth, selective_depth) = (self.root_depth, self.selective_depth);
            self.root.best_so_far =
                Some(PvLine { score, depth, selective_depth, moves: moves.to_vec() });
        }
    }
}
