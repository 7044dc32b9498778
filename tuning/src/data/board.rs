//! The pieces of a position in 24 bytes.

use bytemuck::{Pod, Zeroable};
use rookery::internals::chess::{PieceKind, PieceSets, Placement, Position};

const KING: u8 = PieceKind::King as u8;
const ENEMY: u8 = 8;
const FLIP_RANKS: u8 = 56;

/// The board as the side to move sees it: flipped vertically when that is Black.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedBoard {
    /// A little-endian bitboard.
    occupied: [u8; 8],
    /// Four bits for each occupied square, lowest first: the kind, plus 8 for an enemy.
    pieces: [u8; 16],
}

impl PackedBoard {
    pub fn new(position: &Position) -> Self {
        let mover = position.side_to_move();
        let (mut occupied, mut codes) = (0u64, [0; 64]);
        for Placement { piece, square } in position.placements() {
            let square = square.relative_to(mover).index();
            occupied |= 1 << square;
            codes[square] = piece.kind() as u8 + if piece.color() == mover { 0 } else { ENEMY };
        }
        let pieces = squares(occupied)
            .enumerate()
            .fold(0, |all, (i, square)| all | u128::from(codes[usize::from(square)]) << (4 * i));
        Self { occupied: occupied.to_le_bytes(), pieces: pieces.to_le_bytes() }
    }

    /// Each piece's square and four-bit code.
    #[inline(always)]
    fn pieces(&self) -> impl Iterator<Item = (u8, u8)> {
        let mut codes = u128::from_le_bytes(self.pieces);
        squares(u64::from_le_bytes(self.occupied)).map(move |square| {
            let code = codes as u8 & 15;
            codes >>= 4;
            (square, code)
        })
    }

    pub fn piece_count(&self) -> usize {
        u64::from_le_bytes(self.occupied).count_ones() as usize
    }

    /// Whether bytes from a file can be a board.
    pub fn is_valid(&self) -> bool {
        const LOW_BITS: u128 = u128::MAX / 15;
        let codes = u128::from_le_bytes(self.pieces);
        let has_unknown_kind = (codes >> 1) & (codes >> 2) & LOW_BITS != 0;
        (2..=32).contains(&self.piece_count()) && !has_unknown_kind
    }

    /// The squares of the mover's king and of the enemy's, each as its own side sees it.
    pub fn kings(&self) -> [u8; 2] {
        let mut kings = [0; 16];
        for (square, code) in self.pieces() {
            kings[usize::from(code)] = square;
        }
        [kings[usize::from(KING)], kings[usize::from(KING + ENEMY)] ^ FLIP_RANKS]
    }

    /// The side to move is White.
    #[inline(always)]
    pub fn piece_sets(&self) -> PieceSets {
        let mut pieces = PieceSets::default();
        for (square, code) in self.pieces() {
            pieces.by_kind[usize::from(code % ENEMY)].0 |= 1 << square;
            pieces.by_color[usize::from(code / ENEMY)].0 |= 1 << square;
        }
        pieces
    }
}

#[inline(always)]
fn squares(mut bitboard: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bitboard != 0).then_some(bitboard.trailing_zeros() as u8)?;
        bitboard &= bitboard - 1;
        Some(lowest)
    })
}
