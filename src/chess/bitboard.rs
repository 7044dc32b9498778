//! Sets of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(!0);
    /// Ranks 5 to 8.
    pub const UPPER_HALF: Self = Self(!0 << 32);
    pub const LIGHT_SQUARES: Self = Self(0x55aa_55aa_55aa_55aa);

    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bitboard().0 != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest square of a set that is known to have one.
    pub const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// Moves every square by `step` indices. The caller masks off what would cross an edge.
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32))
    }

    /// Moves every square one rank the way that `color`'s pawns go. The last rank falls off.
    pub const fn advanced(self, color: Color) -> Self {
        self.advanced_by(color, 1)
    }

    const fn advanced_by(self, color: Color, ranks: u32) -> Self {
        Self(match color {
            Color::White => self.0 << (8 * ranks),
            Color::Black => self.0 >> (8 * ranks),
        })
    }

    /// These squares and all in front of them, as `color` sees it.
    #[inline(always)]
    pub fn swept(self, color: Color) -> Self {
        let doubled = |squares: Self, ranks| squares | squares.advanced_by(color, ranks);
        doubled(doubled(doubled(self, 1), 2), 4)
    }

    /// The whole of every file that has one of these squares.
    #[inline(always)]
    pub fn files(self) -> Self {
        Self((self.swept(Color::Black) & Self::rank(0)).0 * Self::file(0).0)
    }
}

impl Square {
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }
}

pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let rest = self.0;
        rest.any().then(|| {
            self.0.0 &= rest.0 - 1;
            rest.lowest()
        })
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assigning_method:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            fn $assigning_method(&mut self, other: Self) {
                self.0.$assigning_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);
