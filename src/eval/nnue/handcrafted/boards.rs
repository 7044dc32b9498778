//! Four bitboards in a vector, so that one instruction serves both sides.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::counts::Counts;
use crate::chess::Bitboard;
use crate::eval::nnue::simd::{Simd, Vector};

/// Two halves, each with a bitboard for White and one for Black. Black's is upside down, so both
/// sides play up the board. The halves are equal unless they are used for two pieces or two lines.
#[derive(Clone, Copy)]
pub struct Boards<V>(V);

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub fn new(simd: impl Simd<Vector = V>, white: Bitboard, black: Bitboard) -> Self {
        let (white, black) = (white.0, black.0.swap_bytes());
        Self(simd.vector([white, black, white, black]))
    }

    /// What the low half holds for White.
    #[inline(always)]
    pub fn for_white(self) -> Bitboard {
        Bitboard(self.0.lanes()[0])
    }

    /// What the low half holds for Black, the right way up.
    #[inline(always)]
    pub fn for_black(self) -> Bitboard {
        Bitboard(self.0.lanes()[1].swap_bytes())
    }

    /// Gives each side the other's squares, seen from its own home rank.
    #[inline(always)]
    pub fn exchanged(self) -> Self {
        Self(self.0.swap_neighbours().swap_bytes())
    }

    /// The low half of `low`, and the high half of `high`.
    #[inline(always)]
    pub fn halves(low: Self, high: Self) -> Self {
        Self(low.0.blend_halves(high.0))
    }

    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self(self.0.swap_halves())
    }

    /// The low half in both, and the high half in both.
    #[inline(always)]
    pub fn split(self) -> [Self; 2] {
        [Self::halves(self, self.swapped()), Self::halves(self.swapped(), self)]
    }

    /// The squares that are in either half.
    #[inline(always)]
    pub fn merged(self) -> Self {
        self | self.swapped()
    }

    /// Keeps some squares of the low half, and others of the high half.
    #[inline(always)]
    pub fn masked(self, [low, high]: [Bitboard; 2]) -> Self {
        Self(self.0.and(self.0.with([low.0, low.0, high.0, high.0])))
    }

    #[inline(always)]
    pub fn cleared(self) -> Self {
        self & Bitboard::EMPTY
    }

    /// Moves the squares of each half by its own number of indices. Both have the same sign.
    #[inline(always)]
    pub fn offset_halves(self, [low, high]: [i8; 2]) -> Self {
        let (a, b) = (low.unsigned_abs().into(), high.unsigned_abs().into());
        Self(if low > 0 {
            self.0.shift_left([a, a, b, b])
        } else {
            self.0.shift_right([a, a, b, b])
        })
    }

    /// The caller masks off what would cross the left or right edge.
    #[inline(always)]
    pub fn offset(self, step: i8) -> Self {
        self.offset_halves([step; 2])
    }

    #[inline(always)]
    pub fn up(self) -> Self {
        self.offset(8)
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        self.offset(-8)
    }

    #[inline(always)]
    pub fn west(self) -> Self {
        self.offset(-1) & !Bitboard::file(7)
    }

    #[inline(always)]
    pub fn east(self) -> Self {
        self.offset(1) & !Bitboard::file(0)
    }

    /// Moves the squares a rank up or down, and the one that would fall off to the far edge. That
    /// makes no sense in chess, but nets have learnt the features so.
    #[inline(always)]
    pub fn rotated(self, ranks: i8) -> Self {
        self.offset(8 * ranks) | self.offset(-56 * ranks)
    }

    /// The squares next to these on the same rank.
    #[inline(always)]
    pub fn flanks(self) -> Self {
        self.west() | self.east()
    }

    #[inline(always)]
    fn swept(self, step: i8) -> Self {
        let two = self | self.offset(step);
        let four = two | two.offset(2 * step);
        four | four.offset(4 * step)
    }

    /// These squares and all above them.
    #[inline(always)]
    pub fn swept_up(self) -> Self {
        self.swept(8)
    }

    #[inline(always)]
    pub fn swept_down(self) -> Self {
        self.swept(-8)
    }

    /// The whole of every file that has one of these squares.
    #[inline(always)]
    pub fn files(self) -> Self {
        self.swept_down().swept_up()
    }

    #[inline(always)]
    pub fn without_lowest(self) -> Self {
        Self(self.0.and(self.0.subtract(self.0.with([1; 4]))))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    /// Removes the lowest square of each bitboard, and returns those. `None` if all are empty.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Self> {
        let all = *self;
        *self = all.without_lowest();
        if all.is_empty() { None } else { Some(all ^ *self) }
    }

    /// As `pop`, for equal halves, but the high half gets the second lowest square.
    #[inline(always)]
    pub fn pop_two(&mut self) -> Option<Self> {
        let first = self.pop()?;
        let rest = *self;
        *self = rest.without_lowest();
        Some(Self::halves(first, rest ^ *self))
    }

    /// Full where the bitboard has a square, and otherwise empty.
    #[inline(always)]
    pub fn where_any(self) -> Self {
        !Self(self.0.where_zero())
    }

    /// One where the bitboard has a square, and otherwise zero.
    #[inline(always)]
    pub fn any(self) -> Counts<V> {
        Counts(self.where_any().0.and(self.0.with([1; 4])))
    }

    #[inline(always)]
    pub fn len(self) -> Counts<V> {
        Counts(self.0.count_ones())
    }

    /// How many of `sets` the bitboard meets.
    #[inline(always)]
    pub fn among<const N: usize>(self, sets: [Self; N]) -> Counts<V> {
        // A miss is all ones, which is minus one.
        let mut count = self.0.with([N as u64; 4]);
        for set in sets {
            count = count.add((self & set).0.where_zero());
        }
        Counts(count)
    }

    /// Small limits are cheaper than a popcount.
    #[inline(always)]
    pub fn len_up_to(self, limit: usize) -> Counts<V> {
        match limit {
            1 => self.any(),
            2 => self.any() + self.without_lowest().any(),
            _ => self.len().at_most(limit),
        }
    }

    /// `counts` where the bitboard has a square, and otherwise all ones.
    #[inline(always)]
    pub fn or_all_ones(self, counts: Counts<V>) -> Counts<V> {
        Counts(counts.0.or(self.0.where_zero()))
    }
}

impl<V: Vector> Not for Boards<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Bitboard::FULL
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $op:ident) => {
        impl<V: Vector> $operator for Boards<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        impl<V: Vector> $operator<Bitboard> for Boards<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Self {
                Self(self.0.$op(self.0.with([other.0; 4])))
            }
        }
    };
}

set_operator!(BitAnd, bitand, and);
set_operator!(BitOr, bitor, or);
set_operator!(BitXor, bitxor, xor);
