//! How a position becomes the network's inputs.

use crate::chess::{Color, Placement, Square};

/// Own or enemy, by six kinds of piece, by 64 squares.
pub const FEATURES: usize = 768;

/// The board as one side sees it: from its own home rank, with its own king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    side: Color,
    square_flip: usize,
}

impl View {
    pub fn new(side: Color, own_king: Square) -> Self {
        let vertical = if side == Color::Black { 56 } else { 0 };
        let horizontal = if own_king.file() >= 4 { 7 } else { 0 };
        Self { side, square_flip: vertical | horizontal }
    }

    pub fn feature(self, Placement { piece, square }: Placement) -> usize {
        let is_enemy = usize::from(piece.color() != self.side);
        (is_enemy * 6 + piece.kind().index()) * Square::COUNT + (square.index() ^ self.square_flip)
    }
}

/// Which of `buckets` output layers judges a position with this many pieces, kings included.
pub fn output_bucket(piece_count: usize, buckets: usize) -> usize {
    (piece_count - 1) * buckets / 32
}
