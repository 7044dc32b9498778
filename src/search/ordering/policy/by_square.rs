//! Eight bitboards turned into a byte for each square, so that one load reads all eight.

use crate::chess::{Bitboard, Square};

/// By file and rank. Bit `n` says whether the `n`th set has the square.
pub struct BySquare([[u8; 8]; 8]);

impl BySquare {
    /// A bit matrix transposition by delta swaps, which exchanges the number of a set with the file.
    #[inline(always)]
    pub fn new(sets: [Bitboard; 8]) -> Self {
        let mut words = sets.map(|set| set.0);
        for (distance, files) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
            for low in (0..8).filter(|low| low & distance == 0) {
                let change = (words[low] >> distance ^ words[low + distance])
                    & (files * Bitboard::file(0).0);
                words[low] ^= change << distance;
                words[low + distance] ^= change;
            }
        }
        Self(words.map(u64::to_le_bytes))
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> u8 {
        self.0[usize::from(square.file())][usize::from(square.rank())]
    }
}
