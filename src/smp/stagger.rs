//! How far ahead of the main thread each helper searches.

/// Repeats for any number of helpers. Those that are level with the main thread share its work;
/// those ahead leave deeper entries in the table before it gets there.
const LEADS: [i32; 8] = [1, 0, 0, 1, 0, 2, 0, 1];

/// The lead in plies of helper `index`, counted from 1.
pub fn lead(index: usize) -> i32 {
    LEADS[(index - 1) % LEADS.len()]
}
