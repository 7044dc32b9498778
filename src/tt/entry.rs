//! One search result, and its packing into a word.

use crate::chess::{FIFTY_MOVE_PLIES, Move};
use crate::score::{self, Bound, INFINITE, Score};

/// Searches are numbered modulo this.
pub(super) const GENERATIONS: u8 = 32;
/// A bound does not replace the same position's entry if that is this much deeper.
const DEEPER_IS_KEPT: i32 = 4;

/// A key and its packed entry.
pub type KeyedEntry = (u64, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Not necessarily legal, since two positions can share a key.
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    /// Zero for qsearch.
    pub depth: i32,
    /// The uncorrected static evaluation. Meaningless for a position in check.
    pub eval: Score,
    /// Whether the position has been on a PV.
    pub tt_pv: bool,
}

impl Entry {
    /// From the lowest bit: move 16, score 16, eval 16, depth 8, bound 2, PV 1, generation 5.
    pub(super) fn pack(self, generation: u8) -> u64 {
        u64::from(self.best_move.map_or(0, Move::bits))
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.tt_pv) << 58
            | u64::from(generation) << 59
    }

    /// What replaces the same position's `data`, which may be empty. `None` if that is to be kept.
    #[inline(always)]
    pub(super) fn pack_over(mut self, data: u64, generation: u8) -> Option<u64> {
        if let Some(old) = Self::unpack(data) {
            let depth_credit = DEEPER_IS_KEPT + 2 * i32::from(self.tt_pv);
            if self.depth + depth_credit <= old.depth
                && self.bound != Bound::Exact
                && packed_age(data, generation) == 0
            {
                return None;
            }
            self.best_move = self.best_move.or(old.best_move);
        }
        Some(self.pack(generation))
    }

    /// `None` for an empty slot.
    #[inline(always)]
    pub(super) fn unpack(data: u64) -> Option<Self> {
        Some(Self {
            bound: match (data >> 56) % 4 {
                0 => return None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            best_move: Move::from_bits(data as u16),
            score: Score::from((data >> 16) as i16),
            eval: Score::from((data >> 32) as i16),
            depth: packed_depth(data),
            tt_pv: (data >> 58) % 2 == 1,
        })
    }

    /// For storing: a mate's distance is counted from this position instead of from the root.
    pub fn with_score_to_tt(mut self, ply: usize) -> Self {
        if score::is_decisive(self.score) {
            self.score += self.score.signum() * ply as Score;
        }
        self
    }

    /// Undoes `with_score_to_tt` for a position at `ply`. A mate that the fifty-move rule might now cut
    /// short is no proof here, so it gives way to a bound that says nothing.
    pub fn with_score_from_tt(mut self, ply: usize, halfmove_clock: u16) -> Self {
        if score::is_decisive(self.score) {
            let plies = score::plies_to_end(self.score);
            let in_time = plies + i32::from(halfmove_clock) <= i32::from(FIFTY_MOVE_PLIES);
            if in_time && plies >= 0 {
                self.score -= self.score.signum() * ply as Score;
            } else {
                (self.score, self.bound) = (-INFINITE, Bound::Lower);
            }
        }
        self
    }

    /// Whether the entry shows on which side of `threshold` the position's value lies.
    pub fn settles(&self, threshold: Score) -> bool {
        self.bound.settles(self.score, threshold)
    }
}

pub(super) fn packed_depth(data: u64) -> i32 {
    i32::from((data >> 48) as u8)
}

/// How many searches ago the entry was written.
pub(super) fn packed_age(data: u64, generation: u8) -> i32 {
    (i32::from(generation) - (data >> 59) as i32).rem_euclid(GENERATIONS.into())
}
