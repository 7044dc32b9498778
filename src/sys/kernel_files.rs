//! Numbers from Linux's files under `/proc` and `/sys`.

use std::fs;
use std::path::Path;

/// The whole of a file. `None` if it is missing or holds a word, such as `max`.
pub(super) fn number(path: &Path) -> Option<u64> {
    fs::read_to_string(path).ok()?.trim().parse().ok()
}

/// The number on the line that starts with `name`.
pub(super) fn field(path: &Path, name: &str) -> Option<u64> {
    fs::read_to_string(path).ok()?.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&word| word == name).and(words.next())?.parse().ok()
    })
}
