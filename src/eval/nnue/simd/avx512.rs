//! The kernel for x86-64 with AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::{Avx2, Avx2Vector};
use super::{Block, Simd, SimdOp};
use crate::chess::Bitboard;
use crate::eval::nnue::layout::{PRODUCT_SHIFT, QA};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }

    #[inline(always)]
    pub fn run<T: SimdOp>(self, op: T) -> T::Output {
        #[target_feature(enable = "avx512bw,avx512vl,popcnt,bmi1,bmi2")]
        #[inline(never)]
        fn with_features<T: SimdOp>(simd: Avx512, op: T) -> T::Output {
            op.run(simd)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, op) }
    }

    #[inline(always)]
    fn clip(self, units: Block) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe {
            let positive = _mm512_max_epi16(cast(units), _mm512_setzero_si512());
            _mm512_min_epi16(positive, _mm512_set1_epi16(QA as i16))
        }
    }
}

impl Simd for Avx512 {
    type Sums = __m512i;
    type Vector = Avx2Vector;

    #[inline(always)]
    fn vector(self, lanes: [u64; 4]) -> Avx2Vector {
        self.0.vector(lanes)
    }

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        // SAFETY: `self` proves that the CPU has AVX-512.
        cast(unsafe { _mm512_add_epi16(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        // SAFETY: `self` proves that the CPU has AVX-512.
        cast(unsafe { _mm512_sub_epi16(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn shift_right(self, a: Block, bits: u32) -> Block {
        // SAFETY: `self` proves that the CPU has AVX-512.
        cast(unsafe { _mm512_sra_epi16(cast(a), cast(u128::from(bits))) })
    }

    #[inline(always)]
    fn no_sums(self) -> __m512i {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_activations(self, sums: __m512i, hidden: Block, weights: Block) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe {
            let clipped = self.clip(hidden);
            let weighted = _mm512_mullo_epi16(clipped, cast(weights));
            _mm512_add_epi32(sums, _mm512_madd_epi16(weighted, clipped))
        }
    }

    #[inline(always)]
    fn multiply_clipped(self, a: Block, b: Block) -> Block {
        const SHIFT: u32 = PRODUCT_SHIFT as u32;
        // SAFETY: `self` proves that the CPU has AVX-512.
        cast(unsafe { _mm512_srli_epi16::<SHIFT>(_mm512_mullo_epi16(self.clip(a), self.clip(b))) })
    }

    #[inline(always)]
    fn add_weighted(self, sums: __m512i, inputs: Block, weights: Block) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(cast(inputs), cast(weights))) }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }

    #[inline(always)]
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8 {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_test_epi64_mask(_mm512_set1_epi64(squares.0 as i64), cast(*sets)) }
    }
}
