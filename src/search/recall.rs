//! The search's use of the transposition table.

use super::node::{Best, Node};
use super::worker::Searcher;
use super::{Job, Observer, Reason, Verdict};
use crate::chess::{Color, FIFTY_MOVE_PLIES, Move, PieceKind, Position, Trail};
use crate::score::Bound;
use crate::tt::Entry;

/// Spreads a small number over all the bits of a key. Zero stays zero.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Keys that tell apart the same position under different histories, where history changes its
/// value: near the fifty-move limit, and where one more visit to an earlier position would draw.
pub struct TableKeys {
    /// For positions from which the game's repeated positions can still be reached.
    repeats: u64,
    /// Draw scores depend on the contempt, and on whose it is.
    contempt: u64,
}

impl TableKeys {
    pub fn new(job: &Job, trail: &Trail) -> Self {
        let root = job.game.position();
        let whites_contempt =
            job.settings.contempt * if root.side_to_move() == Color::White { 1 } else { -1 };
        Self {
            repeats: trail.fingerprint_of_repeats(root),
            contempt: (i64::from(whites_contempt) as u64).wrapping_mul(SPREAD).rotate_left(32),
        }
    }

    #[inline(always)]
    fn history(&self, halfmove_clock: u16, ply: usize) -> u64 {
        // Coarse while the limit is far off, so that transpositions of unequal length still meet.
        let era = match halfmove_clock {
            ..24 => 0,
            24..80 => halfmove_clock / 8,
            _ => halfmove_clock.min(FIFTY_MOVE_PLIES),
        };
        let repeats = if usize::from(halfmove_clock) >= ply { self.repeats } else { 0 };
        u64::from(era).wrapping_mul(SPREAD) ^ repeats ^ self.contempt
    }

    #[inline(always)]
    pub fn of(&self, position: &Position, ply: usize) -> u64 {
        position.key() ^ self.history(position.halfmove_clock(), ply)
    }

    #[inline(always)]
    pub fn likely_after(&self, position: &Position, mv: Move, ply: usize) -> u64 {
        let resets_clock = mv.is_capture() | (position.mover(mv).kind() == PieceKind::Pawn);
        let clock = if resets_clock { 0 } else { position.halfmove_clock().saturating_add(1) };
        position.likely_key_after(mv) ^ self.history(clock, ply + 1)
    }
}

impl<O: Observer> Searcher<'_, O> {
    /// Ends the node if a search at least as deep has already answered its question. PV nodes
    /// always search on, so that every principal variation is whole and true to the game's history.
    #[inline(always)]
    pub(super) fn probe_table(&mut self, node: &mut Node) -> Option<Verdict> {
        let (position, task) = (node.position, node.task);
        node.table_key = self.table_keys.of(position, task.ply);
        let stored = self.table.probe(node.table_key);
        node.entry = stored.map(|entry| entry.attached(task.ply, position.halfmove_clock()));
        self.observer.probed(node.entry.as_ref());
        if task.is_root() {
            node.hash_move = self.root.favourite();
            return None;
        }
        let entry = node.entry?;
        let may_cut = !task.is_pv() && task.excluded.is_none();
        if may_cut && entry.depth >= task.depth && entry.settles(task.beta) {
            return Some(Reason::Table.gives(entry.score));
        }
        node.was_pv |= entry.was_pv;
        node.hash_move = entry.best_move.filter(|&mv| position.is_legal(mv));
        if let Some(mv) = node.hash_move {
            self.prefetch_after(node, mv);
        }
        None
    }

    /// Starts loading the table's entry for the position after `mv`. Memory takes longer to answer
    /// than a move takes to make, so this comes as early as the move is known.
    #[inline(always)]
    pub(super) fn prefetch_after(&self, node: &Node, mv: Move) {
        self.table.prefetch(self.table_keys.likely_after(node.position, mv, node.task.ply));
    }

    /// A search that left moves out says nothing about the position itself.
    #[inline(always)]
    pub(super) fn store_result(&mut self, node: &Node, best: Best) {
        if node.task.excluded.is_none()
            && !(node.task.is_root() && self.root.is_restricted(node.position))
        {
            let entry = self.store(node, best, best.bound(node.task.beta), node.task.depth);
            self.observer.stored(node.position, &entry);
        }
    }

    /// Spares the next visit its evaluation, for a node that ended with no result to store.
    #[inline(always)]
    pub(super) fn store_stand_pat(&self, node: &Node) {
        if let (None, Some(eval)) = (node.entry, node.eval) {
            self.store(node, Best { score: eval.corrected, mv: None }, Bound::Lower, 0);
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, best: Best, bound: Bound, depth: i32) -> Entry {
        let entry = Entry {
            best_move: best.mv,
            score: best.score,
            bound,
            depth,
            eval: node.eval.map_or(0, |eval| eval.raw),
            was_pv: node.was_pv,
        };
        self.table.store(node.table_key, entry.detached(node.task.ply));
        entry
    }
}
