//! The answer to `go perft`.

use crate::chess::{CastlingStyle, Position, perft};

/// No count of leaves from a deeper tree would fit in 64 bits, let alone finish.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// Perft with a line for each root move and one for the total, unless `keep_going` says no first.
pub fn divide(
    position: &Position,
    depth: u32,
    castling: CastlingStyle,
    keep_going: &impl Fn() -> bool,
    mut print: impl FnMut(String),
) {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(leaves) = perft(&position.play(mv), depth - 1, keep_going) else { return };
        print(format!("{}: {leaves}", mv.to_uci(castling)));
        total += leaves;
    }
    print(format!("\nNodes searched: {total}"));
}
