//! Correction history: the evaluation's recent error in positions that share a context.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::contexts::Contexts;
use super::node::Node;
use super::ordering::apply_shared_gravity;
use crate::score::Score;
use crate::{params, sys};

const BITS: u32 = 14;
const LIMIT: i32 = 1024;
const TABLES: usize = 9;

/// Each table's key and weight.
#[inline(always)]
fn tables(contexts: &Contexts) -> [(u32, i32); TABLES] {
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

/// For each context, a table of slots with an entry for each side to move.
pub struct Corrections<'a> {
    slots: &'a [[AtomicI16; 2]],
    /// A power of two.
    slots_per_table: usize,
}

impl<'a> Corrections<'a> {
    /// One thread's worth.
    pub const ENTRIES: usize = (2 * TABLES) << BITS;

    pub fn new(entries: &'a [AtomicI16]) -> Self {
        let slots = entries.as_chunks().0;
        Self { slots, slots_per_table: slots.len() / TABLES }
    }

    /// The node's entry in each table, with that table's weight.
    #[inline(always)]
    fn entries(&self, node: &Node) -> impl Iterator<Item = (&AtomicI16, i32)> {
        let (side, tables) = (node.position.side_to_move().index(), tables(&node.contexts));
        (0..TABLES).map(move |table| {
            let (key, weight) = tables[table];
            let slot = key as usize & (self.slots_per_table - 1);
            (&self.slots[table * self.slots_per_table + slot][side], weight)
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, node: &Node) {
        self.entries(node).for_each(|(entry, _)| sys::prefetch(entry));
    }

    #[inline(always)]
    pub fn of(&self, node: &Node) -> Score {
        let weighted = |(entry, weight): (&AtomicI16, i32)| weight * i32::from(entry.load(Relaxed));
        self.entries(node).map(weighted).sum::<i32>() / LIMIT
    }

    /// Records that the search of `node` found the corrected evaluation too low by `error`. Most
    /// results are bounds, which show the sign of the error better than its size. Shallow ones
    /// count nearly as much as deep ones, since they keep the tables up to date.
    pub fn update(&self, node: &Node, error: Score) {
        let error = error.clamp(-params::correction_max_error(), params::correction_max_error());
        let weight = node.args.depth + params::correction_depth_offset();
        let max_bonus = params::correction_max_bonus();
        let bonus = (error * weight * params::correction_rate() / 320).clamp(-max_bonus, max_bonus);
        self.entries(node).for_each(|(entry, _)| apply_shared_gravity(entry, bonus, LIMIT));
    }
}
