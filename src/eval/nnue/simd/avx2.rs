//! The kernel for x86-64 with AVX2 and BMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Simd, SimdOp, Vector};
use crate::chess::Bitboard;
use crate::eval::nnue::layout::{PRODUCT_SHIFT, QA};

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

    #[inline(always)]
    fn clip(self, units: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let positive = _mm256_max_epi16(units, _mm256_setzero_si256());
            _mm256_min_epi16(positive, _mm256_set1_epi16(QA as i16))
        }
    }
}

#[inline(always)]
fn halves(block: Block) -> [__m256i; 2] {
    cast(block)
}

impl Simd for Avx2 {
    type Sums = __m256i;
    type Vector = Avx2Vector;

    #[inline(always)]
    fn vector(self, lanes: [u64; 4]) -> Avx2Vector {
        Avx2Vector(cast(lanes))
    }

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
    fn shift_right(self, a: Block, bits: u32) -> Block {
        let (a, bits) = (halves(a), cast(u128::from(bits)));
        // SAFETY: `self` proves that the CPU has AVX2.
        cast(unsafe { [_mm256_sra_epi16(a[0], bits), _mm256_sra_epi16(a[1], bits)] })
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
                let clipped = self.clip(halves(hidden)[half]);
                let weighted = _mm256_mullo_epi16(clipped, halves(weights)[half]);
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, clipped));
            }
        }
        sums
    }

    #[inline(always)]
    fn multiply_clipped(self, a: Block, b: Block) -> Block {
        let mut products = halves(a);
        for (product, b) in products.iter_mut().zip(halves(b)) {
            let (a, b) = (self.clip(*product), self.clip(b));
            // SAFETY: `self` proves that the CPU has AVX2.
            *product = unsafe { _mm256_srli_epi16::<PRODUCT_SHIFT>(_mm256_mullo_epi16(a, b)) };
        }
        cast(products)
    }

    #[inline(always)]
    fn add_weighted(self, mut sums: __m256i, inputs: Block, weights: Block) -> __m256i {
        for (inputs, weights) in halves(inputs).into_iter().zip(halves(weights)) {
            // SAFETY: `self` proves that the CPU has AVX2.
            sums = unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, weights)) };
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

#[derive(Clone, Copy)]
pub struct Avx2Vector(__m256i);

/// The bits that are set in each number below 16.
const NIBBLE_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const REVERSED_BYTES: [u8; 16] = [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8];

impl Vector for Avx2Vector {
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
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn subtract(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_mul_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left(self, bits: [u64; 4]) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_sllv_epi64(self.0, cast(bits)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: [u64; 4]) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_srlv_epi64(self.0, cast(bits)) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe {
            let (table, nibble) = (cast([NIBBLE_COUNTS; 2]), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(self.0, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble);
            let by_byte = _mm256_add_epi8(low, _mm256_shuffle_epi8(table, high));
            _mm256_sad_epu8(by_byte, _mm256_setzero_si256())
        })
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, cast([REVERSED_BYTES; 2])) })
    }

    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_shuffle_epi32::<0b01_00_11_10>(self.0) })
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0) })
    }

    #[inline(always)]
    fn blend_halves(self, high: Self) -> Self {
        // SAFETY: `self` proves that the CPU has AVX2.
        Self(unsafe { _mm256_blend_epi32::<0xf0>(self.0, high.0) })
    }
}
