//! Attack maps: the squares that one side attacks. The net and the move policy both read them.

use super::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::{Bitboard, ByKind, Color, PieceSets, attacks};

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

        for square in ours[Knight] {
            maps.add(Knight, attacks::knight(square));
        }
        for square in ours[Bishop] {
            maps.add(Bishop, attacks::bishop(square, occupied ^ ours[Queen]));
        }
        for square in ours[Rook] {
            maps.add(Rook, attacks::rook(square, occupied ^ ours[Queen] ^ ours[Rook]));
        }
        for square in ours[Queen] {
            maps.add(Queen, attacks::queen(square, occupied));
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
}
