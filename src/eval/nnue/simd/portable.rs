//! The kernel for every CPU, and the definition that the others must match.

use std::array;

use super::{Block, Simd, SimdOp, Vector};
use crate::chess::Bitboard;
use crate::eval::nnue::layout::{PRODUCT_SHIFT, QA};

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(never)]
pub fn run<T: SimdOp>(op: T) -> T::Output {
    op.run(Portable)
}

impl Simd for Portable {
    type Sums = i32;
    type Vector = [u64; 4];

    #[inline(always)]
    fn vector(self, lanes: [u64; 4]) -> [u64; 4] {
        lanes
    }

    fn add(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane])))
    }

    fn subtract(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_sub(b.0[lane])))
    }

    fn shift_right(self, a: Block, bits: u32) -> Block {
        Block(a.0.map(|lane| lane >> bits))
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

    fn multiply_clipped(self, a: Block, b: Block) -> Block {
        let clip = |unit: i16| unit.clamp(0, QA as i16) as u16;
        Block(array::from_fn(|lane| ((clip(a.0[lane]) * clip(b.0[lane])) >> PRODUCT_SHIFT) as i16))
    }

    fn add_weighted(self, sums: i32, inputs: Block, weights: Block) -> i32 {
        let terms = inputs.0.into_iter().zip(weights.0);
        terms
            .map(|(input, weight)| i32::from(input) * i32::from(weight))
            .fold(sums, i32::wrapping_add)
    }

    fn total(self, sums: i32) -> i32 {
        sums
    }

    #[inline(always)]
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8 {
        (0..8).fold(0, |bits, n| bits | u8::from((squares & sets[n]).any()) << n)
    }
}

#[inline(always)]
fn zip(a: [u64; 4], b: [u64; 4], op: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    [op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])]
}

impl Vector for [u64; 4] {
    #[inline(always)]
    fn with(self, lanes: [u64; 4]) -> Self {
        lanes
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 4] {
        self
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self[0] | self[1] | self[2] | self[3] == 0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        zip(self, other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        zip(self, other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        zip(self, other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        zip(self, other, u64::wrapping_add)
    }

    #[inline(always)]
    fn subtract(self, other: Self) -> Self {
        zip(self, other, u64::wrapping_sub)
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        zip(self, other, u64::wrapping_mul)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        zip(self, other, Ord::min)
    }

    #[inline(always)]
    fn shift_left(self, bits: [u64; 4]) -> Self {
        zip(self, bits, |lane, bits| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: [u64; 4]) -> Self {
        zip(self, bits, |lane, bits| lane >> bits)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(|lane| lane.count_ones().into())
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.map(|lane| u64::from(lane == 0).wrapping_neg())
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.map(u64::swap_bytes)
    }

    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        [self[1], self[0], self[3], self[2]]
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        [self[2], self[3], self[0], self[1]]
    }

    #[inline(always)]
    fn blend_halves(self, high: Self) -> Self {
        [self[0], self[1], high[2], high[3]]
    }
}
