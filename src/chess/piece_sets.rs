//! The pieces as bitboards alone: no side to move, no rights, and no promise of being legal.

use std::ops::{Index, IndexMut};

use super::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::{Bitboard, Color, Position};

/// A bitboard for each kind of piece.
#[derive(Clone, Copy, Default)]
pub struct ByKind<T = Bitboard>(pub [T; 6]);

impl<T> Index<PieceKind> for ByKind<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, kind: PieceKind) -> &T {
        &self.0[kind.index()]
    }
}

impl<T> IndexMut<PieceKind> for ByKind<T> {
    #[inline(always)]
    fn index_mut(&mut self, kind: PieceKind) -> &mut T {
        &mut self.0[kind.index()]
    }
}

#[derive(Clone, Copy, Default)]
pub struct PieceSets {
    pub by_kind: [Bitboard; 6],
    pub by_color: [Bitboard; 2],
}

impl PieceSets {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let of = |kind| position.by_kind(kind);
        Self {
            by_kind: [of(Pawn), of(Knight), of(Bishop), of(Rook), of(Queen), of(King)],
            by_color: [position.by_color(Color::White), position.by_color(Color::Black)],
        }
    }

    #[inline(always)]
    pub fn of(&self, color: Color) -> ByKind {
        let mut pieces = self.by_kind;
        pieces.iter_mut().for_each(|pieces| *pieces &= self.by_color[color.index()]);
        ByKind(pieces)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }
}
