//! A move in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{PieceKind, Square};

const CAPTURE_BIT: u16 = 4 << 12;
const PROMOTION_BIT: u16 = 8 << 12;

/// What a move that is not a promotion does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Quiet = 0,
    DoublePush = 1,
    /// Goes from the king to its rook, which is never ambiguous in Chess960.
    Castle = 2,
    Capture = 4,
    EnPassant = 5,
}

/// Origin in bits 0-5, target in bits 6-11, and the kind or the promotion above them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self::pack(from, to, (kind as u16) << 12)
    }

    pub const fn promoting(from: Square, to: Square, piece: PieceKind, captures: bool) -> Self {
        let capture = if captures { CAPTURE_BIT } else { 0 };
        Self::pack(from, to, PROMOTION_BIT | capture | (piece as u16 - 1) << 12)
    }

    const fn pack(from: Square, to: Square, flags: u16) -> Self {
        let bits = from.index() as u16 | (to.index() as u16) << 6 | flags;
        Self(NonZeroU16::new(bits).expect("a move leaves its square"))
    }

    /// Any bits make a `Move`; `Position::is_legal` says whether it can be played.
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    pub const fn is(self, kind: MoveKind) -> bool {
        self.bits() >> 12 == kind as u16
    }

    pub const fn is_capture(self) -> bool {
        self.bits() & CAPTURE_BIT != 0
    }

    /// Whether the move changes the material: a capture or a promotion.
    pub const fn is_noisy(self) -> bool {
        self.bits() & (CAPTURE_BIT | PROMOTION_BIT) != 0
    }

    pub const fn is_quiet(self) -> bool {
        !self.is_noisy()
    }

    pub const fn promotion(self) -> Option<PieceKind> {
        if self.bits() & PROMOTION_BIT == 0 {
            return None;
        }
        Some(PieceKind::PROMOTIONS[(self.bits() as usize >> 12) % 4])
    }

    /// Where the piece that a capture takes is standing.
    pub const fn victim_square(self) -> Square {
        if self.is(MoveKind::EnPassant) {
            Square::new(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_uci(super::CastlingStyle::KingTakesRook))
    }
}
