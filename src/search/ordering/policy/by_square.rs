//! Eight bitboards turned into a byte for each square, so that one load reads all eight.

use crate::chess::{Bitboard, Square};

/// For each round of swaps: how far apart the two words are, which files move, and the lower words.
const ROUNDS: [(usize, u64, [usize; 4]); 3] =
    [(4, 0x0f, [0, 1, 2, 3]), (2, 0x33, [0, 1, 4, 5]), (1, 0x55, [0, 2, 4, 6])];

/// By file and rank. Bit `n` says whether the `n`th set has the square.
pub struct BySquare([[u8; 8]; 8]);

impl BySquare {
    /// A bit matrix transposition by delta swaps, which exchanges the number of a set with the file.
    #[inline(always)]
    pub fn new(sets: [Bitboard; 8]) -> Self {
        let mut words: [u64; 8] = bytemuck::cast(sets);
        for (distance, files, lows) in ROUNDS {
            for low in lows {
                let change = (words[low] >> distance ^ words[low + distance])
                    & (files * Bitboard::file(0).0);
                words[low] ^= change << distance;
                words[low + distance] ^= change;
            }
        }
        Self(bytemuck::cast(words.map(u64::to_le)))
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> u8 {
        self.0[usize::from(square.file())][usize::from(square.rank())]
    }
}
