//! The kernel for x86-64 with AVX2 and BMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Simd, SimdOp};
use crate::chess::Bitboard;
use crate::eval::nnue::QA;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<T: SimdOp>(self, op: T) -> T::Output {
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
        #[inline(never)]
        fn with_features<T: SimdOp>(simd: Avx2, op: T) -> T::Output {
            op.run(simd)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, op) }
    }
}

#[inline(always)]
fn halves(block: Block) -> [__m256i; 2] {
    cast(block)
}

impl Simd for Avx2 {
    type Sums = __m256i;

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves that the CPU has AVX2.
        cast(unsafe { [_mm256_add_epi16(a[0], b[0]), _mm256_add_epi16(a[1], b[1])] })
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves that the CPU has AVX2.
        cast(unsafe { [_mm256_sub_epi16(a[0], b[0]), _mm256_sub_epi16(a[1], b[1])] })
    }

    #[inline(always)]
    fn no_sums(self) -> __m256i {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_activations(self, mut sums: __m256i, hidden: Block, weights: Block) -> __m256i {
        for half in 0..2 {
            // SAFETY: `self` proves that the CPU has AVX2.
            unsafe {
                let positive = _mm256_max_epi16(halves(hidden)[half], _mm256_setzero_si256());
                let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(QA as i16));
                let weighted = _mm256_mullo_epi16(clipped, halves(weights)[half]);
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, clipped));
            }
        }
        sums
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn intersects(self, squares: Bitboard, sets: &[Bitboard; 8]) -> u8 {
        let [low, high]: [__m256i; 2] = cast(*sets);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let (squares, zero) = (_mm256_set1_epi64x(squares.0 as i64), _mm256_setzero_si256());
            let low = _mm256_cmpeq_epi64(_mm256_and_si256(low, squares), zero);
            let high = _mm256_cmpeq_epi64(_mm256_and_si256(high, squares), zero);
            !(_mm256_movemask_pd(cast(low)) | _mm256_movemask_pd(cast(high)) << 4) as u8
        }
    }
}
