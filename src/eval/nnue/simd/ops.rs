//! The operations that each instruction set provides, and the loops that are built from them.

use super::Vector;
use crate::chess::Bitboard;

pub const LANES: usize = 32;

/// One cache line of hidden units or weights.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    pub fn aligned(values: &[i32]) -> impl Iterator<Item = Self> {
        values.as_chunks().0.iter().map(|lanes| Self(lanes.map(|lane| lane as i16)))
    }
}

/// An instruction set. Holding a value of such a type proves that the CPU has it.
pub trait Simd: Copy {
    /// Running 32-bit totals.
    type Sums: Copy;
    type Vector: Vector;

    fn vector(self, lanes: [u64; 4]) -> Self::Vector;
    fn add(self, a: Block, b: Block) -> Block;
    fn subtract(self, a: Block, b: Block) -> Block;
    /// Keeps each lane's sign.
    fn shift_right(self, a: Block, bits: u32) -> Block;
    fn no_sums(self) -> Self::Sums;
    /// SCReLU: adds `weight * clamp(hidden, 0, QA)^2` for each lane.
    fn add_activations(self, sums: Self::Sums, hidden: Block, weights: Block) -> Self::Sums;
    /// `clamp(a, 0, QA) * clamp(b, 0, QA) >> PRODUCT_SHIFT` for each lane.
    fn multiply_clipped(self, a: Block, b: Block) -> Block;
    /// Adds `input * weight` for each lane.
    fn add_weighted(self, sums: Self::Sums, inputs: Block, weights: Block) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;
    /// Bit `n` says whether `squares` and the `n`th set have a square in common.
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8;

    /// Sets `after` to `before`, plus the `added` rows, less the `removed` ones.
    #[inline(always)]
    fn update(
        self,
        after: &mut [Block],
        before: &[Block],
        added: &[&[Block]],
        removed: &[&[Block]],
    ) {
        for (index, (after, &before)) in after.iter_mut().zip(before).enumerate() {
            let mut block = before;
            for row in added {
                block = self.add(block, row[index]);
            }
            for row in removed {
                block = self.subtract(block, row[index]);
            }
            *after = block;
        }
    }

    /// The weighted sum of both perspectives' SCReLU activations.
    #[inline(always)]
    fn forward(self, hidden: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        let mut sums = self.no_sums();
        let side = |index: usize| hidden[index].iter().zip(weights[index]);
        for (ours, theirs) in side(0).zip(side(1)) {
            sums = self.add_activations(sums, *ours.0, *ours.1);
            sums = self.add_activations(sums, *theirs.0, *theirs.1);
        }
        self.total(sums)
    }
}

/// Work that is compiled once for each instruction set. `run` and all that it calls on the way to
/// `Simd` must be `#[inline(always)]`, or they are compiled for the baseline CPU.
pub trait SimdOp {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}
