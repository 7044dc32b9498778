//! Dividing memory among the threads that work on it.

use std::ops::Range;

/// One of `count` nearly equal parts, which together cover the whole once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The earlier shares are the larger.
    pub fn of(self, len: usize) -> Range<usize> {
        let start = |index: usize| len / self.count * index + (len % self.count).min(index);
        start(self.index)..start(self.index + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_cover_the_whole_once_and_evenly() {
        for (len, count) in [(0, 3), (2, 5), (64, 8), (1000, 7)] {
            let shares: Vec<_> = (0..count).map(|index| Share { index, count }.of(len)).collect();
            assert!(shares.iter().cloned().flatten().eq(0..len));
            assert!(shares.iter().all(|share| share.len() <= len.div_ceil(count)));
        }
    }
}
