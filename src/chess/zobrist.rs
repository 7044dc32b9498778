//! The random numbers whose XOR is a position's key. Saved hash files depend on them.

use super::attacks::table;
use super::{Bitboard, Piece, Square};

/// The SplitMix64 generator's output at step `index`.
pub const fn random(index: u64) -> u64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

const CASTLING_ROW: usize = Piece::COUNT;
const EN_PASSANT_ROW: usize = Piece::COUNT + 1;
const ROWS: usize = Piece::COUNT + 2;

static KEYS: [[u64; 64]; ROWS] =
    table!(ROWS, [0; 64], |row| table!(64, 0, |square| random((row * 64 + square) as u64)));

pub const BLACK_TO_MOVE: u64 = random(ROWS as u64 * 64);

pub const fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook.index()])
}

pub fn en_passant(target: Option<Square>) -> u64 {
    target.map_or(0, |target| KEYS[EN_PASSANT_ROW][target.index()])
}
