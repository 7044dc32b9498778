//! The net's layers, each with its forward and backward pass for one sample.
//!
//! They meet in the clipped hidden units, the side to move's first. A slope is the derivative of the
//! loss with respect to a value. Everything is inlined into the pass, to get its instruction set.

mod head;
mod output;
mod transformer;

pub use head::Head;
pub use output::Output;
pub use transformer::{Inputs, Transformer};

use pulp::Simd;

/// How many vectors hold this many floats.
#[inline(always)]
pub fn vectors<S: Simd>(floats: usize) -> usize {
    floats / (size_of::<S::f32s>() / size_of::<f32>())
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[S::f32s], b: &[S::f32s]) -> f32 {
    // Two sums hide the latency of the additions. Lengths are always even.
    let mut sums = [simd.splat_f32s(0.0); 2];
    for (a, b) in a.as_chunks::<2>().0.iter().zip(b.as_chunks::<2>().0) {
        for i in 0..2 {
            sums[i] = simd.mul_add_e_f32s(a[i], b[i], sums[i]);
        }
    }
    simd.reduce_sum_f32s(simd.add_f32s(sums[0], sums[1]))
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sums: &mut [S::f32s], terms: &[S::f32s], factor: f32) {
    let factor = simd.splat_f32s(factor);
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = simd.mul_add_e_f32s(term, factor, *sum);
    }
}
