//! Correction history: the evaluation's recent error in positions that share a context.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::contexts::Contexts;
use super::node::Node;
use super::ordering::apply_shared_gravity;
use crate::score::Score;
use crate::{params, sys};

const LIMIT: i32 = 1024;

/// Each context's key and weight.
#[inline(always)]
fn weighted(contexts: &Contexts) -> [(u32, i32); 9] {
    [
        (contexts.pawns, params::correction_pawn_weight()),
        (contexts.non_pawns[0], params::correction_non_pawn_weight()),
        (contexts.non_pawns[1], params::correction_non_pawn_weight()),
        (contexts.minors, params::correction_minor_weight()),
        (contexts.majors, params::correction_major_weight()),
        (contexts.threats, params::correction_threat_weight()),
        (contexts.last_move, params::correction_last_move_weight()),
        (contexts.last_two_moves, params::correction_continuation_weight()),
        (contexts.their_moves, params::correction_their_moves_weight()),
    ]
}

/// One table for all contexts. Each slot has an entry for each side to move.
pub struct Corrections<'a> {
    /// The length is a power of two.
    slots: &'a [[AtomicI16; 2]],
}

impl<'a> Corrections<'a> {
    /// One thread's worth.
    pub const ENTRIES: usize = 1 << 18;

    pub fn new(entries: &'a [AtomicI16]) -> Self {
        Self { slots: entries.as_chunks().0 }
    }

    /// Visits the entry of each of the node's contexts, with its weight.
    #[inline(always)]
    fn for_each_entry(&self, node: &Node, mut visit: impl FnMut(&AtomicI16, i32)) {
        let (slots, side) = (self.slots, node.position.side_to_move().index());
        // One check here spares each entry its own.
        assert!(!slots.is_empty());
        for (key, weight) in weighted(&node.contexts) {
            visit(&slots[key as usize & (slots.len() - 1)][side], weight);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, node: &Node) {
        self.for_each_entry(node, |entry, _| sys::prefetch(entry));
    }

    #[inline(always)]
    pub fn of(&self, node: &Node) -> Score {
        let mut sum = 0;
        self.for_each_entry(node, |entry, weight| sum += weight * i32::from(entry.load(Relaxed)));
        sum / LIMIT
    }

    /// Records that the search of `node` found the corrected evaluation too low by `error`. Most
    /// results are bounds, which show the sign of the error better than its size. Shallow ones
    /// count nearly as much as deep ones, since they keep the tables up to date.
    pub fn update(&self, node: &Node, error: Score) {
        let error = error.clamp(-params::correction_max_error(), params::correction_max_error());
        let weight = node.args.depth + params::correction_depth_offset();
        let max_bonus = params::correction_max_bonus();
        let bonus = (error * weight * params::correction_rate() / 320).clamp(-max_bonus, max_bonus);
        self.for_each_entry(node, |entry, _| apply_shared_gravity(entry, bonus, LIMIT));
    }
}
