//! The numbering of the piece-square inputs, for the engine and the trainer.

use crate::chess::{Color, Placement, Square};

/// Own or enemy, by six kinds of piece, by 64 squares.
pub const FEATURES: usize = 768;

/// The board as one side sees it: from its own home rank, with its own king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    square_flip: usize,
}

impl Perspective {
    #[inline]
    pub fn new(side: Color, own_king: Square) -> Self {
        let horizontal = if own_king.file() >= 4 { 7 } else { 0 };
        Self { side, square_flip: Self::unmirrored(side).square_flip | horizontal }
    }

    /// With the files as they are, wherever the king is.
    #[inline]
    pub fn unmirrored(side: Color) -> Self {
        Self { side, square_flip: if side == Color::Black { 56 } else { 0 } }
    }

    #[inline]
    pub fn feature(self, Placement { piece, square }: Placement) -> usize {
        let is_enemy = usize::from(piece.color() != self.side);
        (is_enemy * 6 + piece.kind().index()) * Square::COUNT + (square.index() ^ self.square_flip)
    }
}
