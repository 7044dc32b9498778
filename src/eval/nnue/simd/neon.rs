//! The kernel for AArch64.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::array;

use bytemuck::cast;

use super::{Block, Simd, SimdOp};
use crate::chess::Bitboard;
use crate::eval::nnue::QA;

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
}

#[inline(always)]
fn quarters(block: Block) -> [int16x8_t; 4] {
    cast(block)
}

impl Simd for Neon {
    type Sums = [int32x4_t; 2];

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
    fn no_sums(self) -> Self::Sums {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_activations(self, sums: Self::Sums, hidden: Block, weights: Block) -> Self::Sums {
        let [mut low, mut high] = sums;
        for (units, weights) in quarters(hidden).into_iter().zip(quarters(weights)) {
            // SAFETY: `self` proves that the CPU has NEON.
            unsafe {
                let positive = vmaxq_s16(units, vdupq_n_s16(0));
                let clipped = vminq_s16(positive, vdupq_n_s16(QA as i16));
                let weighted = vmulq_s16(clipped, weights);
                low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                high = vmlal_high_s16(high, weighted, clipped);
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
