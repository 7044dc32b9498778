//! TT keys: the Zobrist key, salted with the history that changes a position's value.
//!
//! Hash files hold these keys, so a change here needs a new version of that format.

use crate::chess::{Color, FIFTY_MOVE_PLIES, Game, Move, PieceKind, Position};
use crate::score::Score;

/// Spreads a small number over all the bits of a key. Zero stays zero.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Keys that tell apart the same position under different histories, where history changes its
/// value: near the fifty-move limit, and where one more visit to an earlier position would draw.
pub struct TtKeys {
    /// For positions from which the game's repeated positions can still be reached.
    repeats: u64,
    /// Draw scores depend on the contempt, and on whose it is.
    contempt: u64,
}

impl TtKeys {
    pub fn new(game: &Game, contempt: Score) -> Self {
        let root = game.position();
        let whites_contempt = contempt * if root.side_to_move() == Color::White { 1 } else { -1 };
        Self {
            repeats: game.key_history().fingerprint_of_repeats(root),
            contempt: (i64::from(whites_contempt) as u64).wrapping_mul(SPREAD).rotate_left(32),
        }
    }

    #[inline(always)]
    fn history(&self, halfmove_clock: u16, ply: usize) -> u64 {
        // Coarse while the limit is far off, so that transpositions of unequal length still meet.
        let bucket = match halfmove_clock {
            ..24 => 0,
            24..80 => halfmove_clock / 8,
            _ => halfmove_clock.min(FIFTY_MOVE_PLIES),
        };
        let repeats = if usize::from(halfmove_clock) >= ply { self.repeats } else { 0 };
        u64::from(bucket).wrapping_mul(SPREAD) ^ repeats ^ self.contempt
    }

    #[inline(always)]
    pub fn of(&self, position: &Position, ply: usize) -> u64 {
        position.key() ^ self.history(position.halfmove_clock(), ply)
    }

    #[inline(always)]
    pub fn likely_after(&self, position: &Position, mv: Move, ply: usize) -> u64 {
        let resets_clock = mv.is_capture() | (position.mover(mv).kind() == PieceKind::Pawn);
        let clock = if resets_clock { 0 } else { position.halfmove_clock().saturating_add(1) };
        position.likely_key_after(mv) ^ self.history(clock, ply + 1)
    }
}
