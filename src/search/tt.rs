//! Probing and storing in the transposition table (TT).

use super::node::{Best, Node};
use super::searcher::Searcher;
use super::{NodeResult, Observer, Reason};
use crate::chess::Move;
use crate::params;
use crate::score::Bound;
use crate::tt::Entry;

impl<O: Observer> Searcher<'_, O> {
    /// TT cutoff: ends the node if an entry at least as deep settles it. PV nodes always search
    /// on, so that every PV is whole and true to the game's history.
    #[inline(always)]
    pub(super) fn probe_tt(&mut self, node: &mut Node) -> Option<NodeResult> {
        let (position, args) = (node.position, node.args);
        node.tt_key = self.tt_keys.of(position, args.ply);
        let stored = match &self.counter.round {
            None => self.tt.probe(node.tt_key),
            Some(round) => round.buffer.probe(node.tt_key),
        };
        node.entry =
            stored.map(|entry| entry.with_score_from_tt(args.ply, position.halfmove_clock()));
        self.observer.probed(node.entry.as_ref());
        if args.is_root() {
            node.tt_move = self.root.first_to_try();
            return None;
        }
        let entry = node.entry?;
        let may_cut = params::use_tt_cutoffs() && !args.is_pv() && args.excluded.is_none();
        if may_cut && entry.depth >= args.depth && entry.settles(args.beta) {
            return Some(Reason::Table.gives(entry.score));
        }
        node.tt_pv |= entry.tt_pv;
        node.tt_move = entry.best_move.filter(|&mv| position.is_legal(mv));
        if let Some(mv) = node.tt_move {
            self.prefetch_after(node, mv);
        }
        None
    }

    /// TT prefetch for the position after `mv`. A cache miss takes longer than making the move, so
    /// this comes as early as the move is known.
    #[inline(always)]
    pub(super) fn prefetch_after(&self, node: &Node, mv: Move) {
        self.tt.prefetch(self.tt_keys.likely_after(node.position, mv, node.args.ply));
    }

    /// A search that left moves out says nothing about the position itself.
    #[inline(always)]
    pub(super) fn store_result(&mut self, node: &mut Node, best: Best) {
        // A fail low under a TT PV node means that the move to it was good, so it may join the PV.
        node.tt_pv |= params::use_tt_pv_propagation()
            && best.mv.is_none()
            && self.stack.before(node.args.ply, 1).tt_pv;
        if node.args.excluded.is_none()
            && !(node.args.is_root() && self.root.is_restricted(node.position))
        {
            let entry = self.store(node, best, best.bound(node.args.beta), node.args.depth);
            self.observer.stored(node.position, &entry);
        }
    }

    /// Saves the next visit its evaluation, for a node that ended with no result to store.
    #[inline(always)]
    pub(super) fn store_static_eval(&mut self, node: &Node) {
        if let (None, Some(eval)) = (node.entry, node.eval) {
            self.store(node, Best { score: eval.corrected, mv: None }, Bound::Lower, 0);
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, node: &Node, best: Best, bound: Bound, depth: i32) -> Entry {
        let entry = Entry {
            best_move: best.mv,
            score: best.score,
            bound,
            depth,
            eval: node.eval.map_or(0, |eval| eval.raw),
            tt_pv: node.tt_pv,
        };
        let stored = entry.with_score_to_tt(node.args.ply);
        match &mut self.counter.round {
            None => self.tt.store(node.tt_key, stored),
            Some(round) => round.buffer.store(node.tt_key, stored),
        }
        entry
    }
}
