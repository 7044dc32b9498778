//! Correction history: the evaluation's recent error in positions that share a feature. The
//! features are the pawns, each side's non-pawn pieces, the minor and the major pieces, and the last
//! one and two moves.

use std::array;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::ordering::{apply_shared_gravity, hash_pair, pawn_structure};
use super::played::Played;
use super::stack::Stack;
use crate::chess::{Bitboard, Color, PieceKind, Position};
use crate::score::Score;
use crate::{params, sys};

const BITS: u32 = 14;
const LIMIT: i32 = 1024;
const FEATURES: usize = 7;

/// For each feature, a table of slots with an entry for each side to move.
pub struct Corrections<'a> {
    entries: &'a [AtomicI16],
    /// In each table. A power of two.
    slots: usize,
}

/// Where one position's errors are kept.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys([u32; FEATURES]);

impl<'a> Corrections<'a> {
    /// One thread's worth.
    pub const ENTRIES: usize = (2 * FEATURES) << BITS;

    pub fn new(entries: &'a [AtomicI16]) -> Self {
        Self { entries, slots: entries.len() / (2 * FEATURES) }
    }

    #[inline(always)]
    pub fn keys(&self, position: &Position, stack: &Stack, ply: usize) -> CorrectionKeys {
        let (pawns, kings) = (position.by_kind(PieceKind::Pawn), position.by_kind(PieceKind::King));
        let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
        let non_pawn = |color| {
            let pieces = position.by_color(color) & !pawns;
            hash_pair(pieces, pieces & minors, BITS)
        };
        let of_kinds = |pieces| hash_pair(pieces, pieces & position.by_color(Color::White), BITS);
        let earlier = |distance| {
            stack.before(ply, distance).played.map_or(0, |played: Played| played.piece_target() + 1)
        };
        let last_two = Bitboard((earlier(1) << 10 | earlier(2)) as u64);
        let by_feature = [
            pawn_structure(position, BITS),
            non_pawn(Color::White),
            non_pawn(Color::Black),
            of_kinds(minors | kings),
            of_kinds(position.straight_sliders() | kings),
            earlier(1),
            hash_pair(last_two, Bitboard::EMPTY, BITS),
        ];
        CorrectionKeys(array::from_fn(|feature| {
            let slot = feature * self.slots + (by_feature[feature] & (self.slots - 1));
            (2 * slot + position.side_to_move().index()) as u32
        }))
    }

    #[inline(always)]
    pub fn prefetch(&self, keys: &CorrectionKeys) {
        for key in keys.0 {
            sys::prefetch(&self.entries[key as usize]);
        }
    }

    #[inline(always)]
    pub fn of(&self, keys: &CorrectionKeys) -> Score {
        let weights: [i32; FEATURES] = [
            params::correction_pawn_weight(),
            params::correction_non_pawn_weight(),
            params::correction_non_pawn_weight(),
            params::correction_minor_weight(),
            params::correction_major_weight(),
            params::correction_continuation_weight() / 2,
            params::correction_continuation_weight(),
        ];
        let error =
            |feature: usize| i32::from(self.entries[keys.0[feature] as usize].load(Relaxed));
        (0..FEATURES).map(|feature| weights[feature] * error(feature)).sum::<i32>() / LIMIT
    }

    /// Records that a search to `depth` found the corrected evaluation too low by `error`.
    pub fn update(&self, keys: &CorrectionKeys, error: Score, depth: i32) {
        let bonus = error.clamp(-LIMIT, LIMIT) * depth * params::correction_rate() / 1024;
        let max_bonus = params::correction_max_bonus();
        for key in keys.0 {
            apply_shared_gravity(
                &self.entries[key as usize],
                bonus.clamp(-max_bonus, max_bonus),
                LIMIT,
            );
        }
    }
}
