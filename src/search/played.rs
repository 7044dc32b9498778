//! A move with what the history tables need to know of the position that it was made in.

use crate::chess::{Bitboard, Move, Piece, Position, Square};

#[derive(Clone, Copy)]
pub struct Played {
    pub mv: Move,
    piece: Piece,
    /// Whether it leaves an attacked square, and whether it goes to one.
    threat_case: u8,
}

impl Played {
    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        Self::by(position.mover(mv), position.threats(), mv)
    }

    #[inline(always)]
    pub fn by(piece: Piece, threats: Bitboard, mv: Move) -> Self {
        let attacked = |square| u8::from(threats.contains(square));
        Self { mv, piece, threat_case: attacked(mv.from()) * 2 + attacked(mv.to()) }
    }

    pub fn piece(self) -> Piece {
        self.piece
    }

    pub fn piece_target(self) -> usize {
        self.piece.index() * Square::COUNT + self.mv.to().index()
    }

    pub fn butterfly(self) -> usize {
        let case = self.piece.color().index() * 4 + usize::from(self.threat_case % 4);
        (case * Square::COUNT + self.mv.from().index()) * Square::COUNT + self.mv.to().index()
    }

    pub fn goes_to_attacked_square(self) -> bool {
        self.threat_case % 2 == 1
    }

    pub fn continuation_row(self) -> usize {
        self.piece_target() * 2 + usize::from(self.mv.is_noisy())
    }
}
