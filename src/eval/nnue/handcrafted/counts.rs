//! Four small numbers in a vector, one for each bitboard of a `Boards`.

use std::ops::{Add, Div, Mul};

use crate::eval::nnue::simd::Vector;

#[derive(Clone, Copy)]
pub struct Counts<V>(pub V);

impl<V: Vector> Counts<V> {
    /// Other counts, which are all `value`.
    #[inline(always)]
    pub fn all(self, value: usize) -> Self {
        self.by_half([value; 2])
    }

    #[inline(always)]
    pub fn by_half(self, [low, high]: [usize; 2]) -> Self {
        Self(self.0.with([low as u64, low as u64, high as u64, high as u64]))
    }

    /// Gives each side the other's count.
    #[inline(always)]
    pub fn exchanged(self) -> Self {
        Self(self.0.swap_neighbours())
    }

    #[inline(always)]
    pub fn at_most(self, limit: usize) -> Self {
        Self(self.0.min(self.all(limit).0))
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.subtract(self.0.min(other.0)))
    }
}

impl<V: Vector> Add for Counts<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add(other.0))
    }
}

impl<V: Vector> Add<usize> for Counts<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, value: usize) -> Self {
        self + self.all(value)
    }
}

impl<V: Vector> Mul<usize> for Counts<V> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: usize) -> Self {
        Self(self.0.multiply(self.all(factor).0))
    }
}

impl<V: Vector> Div<usize> for Counts<V> {
    type Output = Self;

    /// Exact for counts and divisors up to 64.
    #[inline(always)]
    fn div(self, divisor: usize) -> Self {
        const BITS: u64 = 12;
        Self((self * (1_usize << BITS).div_ceil(divisor)).0.shift_right([BITS; 4]))
    }
}
