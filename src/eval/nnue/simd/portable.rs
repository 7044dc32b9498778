//! The kernel for every CPU, and the definition that the others must match.

use std::array;

use super::{Block, Simd, SimdOp};
use crate::chess::Bitboard;
use crate::eval::nnue::QA;

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(never)]
pub fn run<T: SimdOp>(op: T) -> T::Output {
    op.run(Portable)
}

impl Simd for Portable {
    type Sums = i32;

    fn add(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane])))
    }

    fn subtract(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_sub(b.0[lane])))
    }

    fn no_sums(self) -> i32 {
        0
    }

    fn add_activations(self, sums: i32, hidden: Block, weights: Block) -> i32 {
        hidden.0.into_iter().zip(weights.0).fold(sums, |sum, (unit, weight)| {
            let clipped = unit.clamp(0, QA as i16);
            sum.wrapping_add(i32::from(clipped * weight) * i32::from(clipped))
        })
    }

    fn total(self, sums: i32) -> i32 {
        sums
    }

    #[inline(always)]
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8 {
        (0..8).fold(0, |bits, n| bits | u8::from((squares & sets[n]).any()) << n)
    }
}
