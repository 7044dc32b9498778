//! Attack maps: the squares that one side attacks. The net and the move policy both read them.

use super::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::{Bitboard, ByKind, Color, PieceSets, Square, attacks};

/// Bishops and rooks x-ray through the heavier pieces that they back up.
pub struct AttackMaps {
    pub color: Color,
    pub all: Bitboard,
    pub pieces: ByKind,
    pub attacks: ByKind,
    pub attacks_once: Bitboard,
    pub attacks_twice: Bitboard,
}

impl AttackMaps {
    #[inline(always)]
    pub fn new(pieces: &PieceSets, color: Color) -> Self {
        Self::visiting(pieces, color, |_, _, _| {})
    }

    /// Also shows `visit` the square and the attacks of each non-pawn piece.
    #[inline(always)]
    pub fn visiting(
        pieces: &PieceSets,
        color: Color,
        mut visit: impl FnMut(PieceKind, Square, Bitboard),
    ) -> Self {
        let (ours, occupied) = (pieces.of(color), pieces.occupied());
        let mut maps = Self {
            color,
            all: pieces.by_color[color.index()],
            pieces: ours,
            attacks: ByKind::default(),
            attacks_once: Bitboard::EMPTY,
            attacks_twice: Bitboard::EMPTY,
        };
        let [west, east] = attacks::pawn_flanks(color, ours[Pawn]);
        maps.add(Pawn, west);
        maps.add(Pawn, east);
        maps.add(King, attacks::king(ours[King].lowest()));

        let mut add = |kind, square, reach| {
            maps.add(kind, reach);
            visit(kind, square, reach);
        };
        for square in ours[Knight] {
            add(Knight, square, attacks::knight(square));
        }
        for square in ours[Bishop] {
            add(Bishop, square, attacks::bishop(square, occupied ^ ours[Queen]));
        }
        for square in ours[Rook] {
            add(Rook, square, attacks::rook(square, occupied ^ ours[Queen] ^ ours[Rook]));
        }
        for square in ours[Queen] {
            add(Queen, square, attacks::queen(square, occupied));
        }
        maps
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, reach: Bitboard) {
        self.attacks[kind] |= reach;
        self.attacks_twice |= self.attacks_once & reach;
        self.attacks_once |= reach;
    }

    #[inline(always)]
    pub fn non_pawn_pieces(&self) -> Bitboard {
        self.all ^ self.pieces[Pawn] ^ self.pieces[King]
    }

    /// The non-pawn pieces that nothing defends.
    #[inline(always)]
    pub fn loose(&self) -> Bitboard {
        self.non_pawn_pieces() & !self.attacks_once
    }

    /// Where pawns can be pushed, one step or two, and not be lost.
    #[inline(always)]
    pub fn safe_pawn_pushes(&self, enemy: &Self) -> Bitboard {
        let step = |pawns: Bitboard| pawns.advanced(self.color) & !(self.all | enemy.all);
        let once = step(self.pieces[Pawn]);
        let twice = step(once & Bitboard::rank(self.color.relative_rank(2)));
        (once | twice) & !enemy.attacks[Pawn] & (self.attacks_once | !enemy.attacks_once)
    }
}
