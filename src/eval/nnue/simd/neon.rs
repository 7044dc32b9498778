//! The kernel for AArch64.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::array;

use bytemuck::cast;

use super::{Block, Portable, Simd, SimdOp, Vector};
use crate::chess::Bitboard;
use crate::eval::nnue::layout::{PRODUCT_SHIFT, QA};

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    #[inline(never)]
    pub fn run<T: SimdOp>(self, op: T) -> T::Output {
        op.run(self)
    }

    #[inline(always)]
    fn clip(self, units: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vminq_s16(vmaxq_s16(units, vdupq_n_s16(0)), vdupq_n_s16(QA as i16)) }
    }
}

#[inline(always)]
fn quarters(block: Block) -> [int16x8_t; 4] {
    cast(block)
}

impl Simd for Neon {
    type Sums = [int32x4_t; 2];
    type Vector = NeonVector;

    #[inline(always)]
    fn vector(self, lanes: [u64; 4]) -> NeonVector {
        NeonVector(cast(lanes))
    }

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        let (a, b) = (quarters(a), quarters(b));
        // SAFETY: `self` proves that the CPU has NEON.
        cast(array::from_fn::<_, 4, _>(|part| unsafe { vaddq_s16(a[part], b[part]) }))
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        let (a, b) = (quarters(a), quarters(b));
        // SAFETY: `self` proves that the CPU has NEON.
        cast(array::from_fn::<_, 4, _>(|part| unsafe { vsubq_s16(a[part], b[part]) }))
    }

    #[inline(always)]
    fn shift_right(self, a: Block, bits: u32) -> Block {
        Portable.shift_right(a, bits)
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_activations(self, sums: Self::Sums, hidden: Block, weights: Block) -> Self::Sums {
        let [mut low, mut high] = sums;
        for (units, weights) in quarters(hidden).into_iter().zip(quarters(weights)) {
            // SAFETY: `self` proves that the CPU has NEON.
            unsafe {
                let clipped = self.clip(units);
                let weighted = vmulq_s16(clipped, weights);
                low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                high = vmlal_high_s16(high, weighted, clipped);
            }
        }
        [low, high]
    }

    #[inline(always)]
    fn multiply_clipped(self, a: Block, b: Block) -> Block {
        let (a, b) = (quarters(a), quarters(b));
        // SAFETY: `self` proves that the CPU has NEON.
        cast(array::from_fn::<_, 4, _>(|part| unsafe {
            let products = vmulq_s16(self.clip(a[part]), self.clip(b[part]));
            vshrq_n_u16::<PRODUCT_SHIFT>(vreinterpretq_u16_s16(products))
        }))
    }

    #[inline(always)]
    fn add_weighted(self, sums: Self::Sums, inputs: Block, weights: Block) -> Self::Sums {
        let [mut low, mut high] = sums;
        for (inputs, weights) in quarters(inputs).into_iter().zip(quarters(weights)) {
            // SAFETY: `self` proves that the CPU has NEON.
            unsafe {
                low = vmlal_s16(low, vget_low_s16(inputs), vget_low_s16(weights));
                high = vmlal_high_s16(high, inputs, weights);
            }
        }
        [low, high]
    }

    #[inline(always)]
    fn total(self, [low, high]: Self::Sums) -> i32 {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vaddvq_s32(vaddq_s32(low, high)) }
    }

    #[inline(always)]
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8 {
        let [a, b, c, d]: [uint64x2_t; 4] = cast(*sets);
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            let test = |pair| cast(vtstq_u64(pair, vdupq_n_u64(squares.0)));
            let (low, high) = (vuzp1q_u32(test(a), test(b)), vuzp1q_u32(test(c), test(d)));
            let all = vuzp1q_u16(cast(low), cast(high));
            vaddvq_u16(vandq_u16(all, cast([1_u16, 2, 4, 8, 16, 32, 64, 128]))) as u8
        }
    }
}

#[derive(Clone, Copy)]
pub struct NeonVector([uint64x2_t; 2]);

/// Applies intrinsics to the low halves of some vectors, and then to the high ones.
macro_rules! by_halves {
    ($($half:ident = $vector:expr),+ => $body:expr) => {
        NeonVector([0, 1].map(|index| {
            $(let $half = $vector.0[index];)+
            // SAFETY: a `NeonVector` proves that the CPU has NEON.
            unsafe { $body }
        }))
    };
}

impl Vector for NeonVector {
    #[inline(always)]
    fn with(self, lanes: [u64; 4]) -> Self {
        Self(cast(lanes))
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 4] {
        cast(self.0)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.lanes().is_zero()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        by_halves!(a = self, b = other => vandq_u64(a, b))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        by_halves!(a = self, b = other => vorrq_u64(a, b))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        by_halves!(a = self, b = other => veorq_u64(a, b))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        by_halves!(a = self, b = other => vaddq_u64(a, b))
    }

    #[inline(always)]
    fn subtract(self, other: Self) -> Self {
        by_halves!(a = self, b = other => vsubq_u64(a, b))
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        by_halves!(a = self, b = other => vmull_u32(vmovn_u64(a), vmovn_u64(b)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        by_halves!(a = self, b = other => cast(vminq_u32(cast(a), cast(b))))
    }

    #[inline(always)]
    fn shift_left(self, bits: [u64; 4]) -> Self {
        by_halves!(a = self, b = self.with(bits) => vshlq_u64(a, cast(b)))
    }

    #[inline(always)]
    fn shift_right(self, bits: [u64; 4]) -> Self {
        self.shift_left(bits.map(u64::wrapping_neg))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        by_halves!(a = self => vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(cast(a))))))
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        by_halves!(a = self => vceqzq_u64(a))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        by_halves!(a = self => cast(vrev64q_u8(cast(a))))
    }

    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        by_halves!(a = self => vextq_u64::<1>(a, a))
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn blend_halves(self, high: Self) -> Self {
        Self([self.0[0], high.0[1]])
    }
}
