//! Depth staggering: how far ahead of the main thread each helper searches.

/// Repeats for any number of helpers. Those that are level with the main thread share its work;
/// those ahead leave deeper entries in the TT before it gets there.
const DEPTH_OFFSETS: [i32; 8] = [1, 0, 0, 1, 0, 2, 0, 1];

/// The offset in plies of helper `index`, counted from 1.
pub fn depth_offset(index: usize) -> i32 {
    DEPTH_OFFSETS[(index - 1) % DEPTH_OFFSETS.len()]
}
