//! The numbering of the piece-square inputs, for the engine and the trainer.

use crate::chess::{Color, Placement, Square};

/// In each king bucket: own or enemy, by six kinds of piece, by 64 squares.
pub const FEATURES: usize = 768;
pub const MAX_KING_BUCKETS: usize = 8;

/// By the king's rank and its file from the edge. Fewer buckets merge neighbouring numbers, so a
/// net can gain buckets and keep its scores.
const KING_BUCKETS: [[u8; 4]; 8] =
    [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4]];

/// The board as one side sees it: from its own home rank, with its own king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    square_flip: usize,
    king_bucket: usize,
}

impl Perspective {
    #[inline]
    pub fn new(side: Color, own_king: Square, king_buckets: usize) -> Self {
        let horizontal = if own_king.file() >= 4 { 7 } else { 0 };
        let square_flip = Self::unmirrored(side).square_flip | horizontal;
        let king = own_king.index() ^ square_flip;
        let finest = usize::from(KING_BUCKETS[king / 8 % 8][king % 4]);
        Self { side, square_flip, king_bucket: finest * king_buckets / MAX_KING_BUCKETS }
    }

    /// With the files as they are and the first bucket, wherever the king is.
    #[inline]
    pub fn unmirrored(side: Color) -> Self {
        Self { side, square_flip: if side == Color::Black { 56 } else { 0 }, king_bucket: 0 }
    }

    /// How many perspectives there are: for each side, mirrored or not.
    pub(super) fn count(king_buckets: usize) -> usize {
        4 * king_buckets
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        4 * self.king_bucket + 2 * self.side.index() + self.square_flip % 2
    }

    #[inline]
    pub fn feature(self, Placement { piece, square }: Placement) -> usize {
        let is_enemy = usize::from(piece.color() != self.side);
        self.king_bucket * FEATURES
            + (is_enemy * 6 + piece.kind().index()) * Square::COUNT
            + (square.index() ^ self.square_flip)
    }
}
