//! Counting the leaves of the full game tree, which proves move generation right.

use super::Position;

/// The number of move sequences of length `depth`, or `None` once `keep_going` says no.
pub fn perft(position: &Position, depth: u32, keep_going: &impl Fn() -> bool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.count_legal_moves() as u64),
        2 => {
            let count_after = |&mv| position.play(mv).count_legal_moves() as u64;
            Some(position.legal_moves().iter().map(count_after).sum())
        }
        _ if keep_going() => {
            let count_after = |&mv| perft(&position.play(mv), depth - 1, keep_going);
            position.legal_moves().iter().map(count_after).sum()
        }
        _ => None,
    }
}
