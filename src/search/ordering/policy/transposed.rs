//! Eight bitboards, transposed so that one square is looked up in all of them at once.

use crate::chess::{Bitboard, Square};

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers the low bit of each byte into the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// For each rank, that rank's byte of every set.
pub struct TransposedBitboards([[u8; 8]; 8]);

impl TransposedBitboards {
    #[inline(always)]
    pub fn new(sets: [Bitboard; 8]) -> Self {
        let mut ranks = [[0; 8]; 8];
        for (index, set) in sets.into_iter().enumerate() {
            for (rank, byte) in ranks.iter_mut().zip(set.0.to_le_bytes()) {
                rank[index] = byte;
            }
        }
        Self(ranks)
    }

    /// Bit `n` says whether the `n`th set has the square.
    #[inline(always)]
    pub fn at(&self, square: Square) -> u8 {
        let rank = u64::from_le_bytes(self.0[usize::from(square.rank())]);
        ((rank >> square.file() & LOW_BITS).wrapping_mul(GATHER) >> 56) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_answers_for_its_own_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let sets = [(); 8].map(|()| Bitboard(random.u64(..)));
            let transposed = TransposedBitboards::new(sets);
            for square in Square::all() {
                for (bit, set) in sets.into_iter().enumerate() {
                    assert_eq!(transposed.at(square) >> bit & 1 == 1, set.contains(square));
                }
            }
        }
    }
}
