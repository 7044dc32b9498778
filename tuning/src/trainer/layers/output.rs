//! The output layer: a weighted sum of the squares of the clipped units (SCReLU).

use std::ops::Range;

use pulp::Simd;
use rookery::internals::eval::nnue::Tensor;

use crate::trainer::model::Shape;

/// Where one bucket's parameters are.
pub struct Output {
    weights: Range<usize>,
    bias: usize,
}

impl Output {
    pub fn new(shape: Shape, bucket: usize) -> Self {
        let start = shape.range(Tensor::OutputWeights).start + bucket * 2 * shape.width;
        Self {
            weights: start..start + 2 * shape.width,
            bias: shape.range(Tensor::OutputBiases).start + bucket,
        }
    }

    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, parameters: &[f32], hidden: &[S::f32s]) -> f32 {
        let (weights, _) = S::as_simd_f32s(&parameters[self.weights.clone()]);
        let mut sum = simd.splat_f32s(0.0);
        for (&unit, &weight) in hidden.iter().zip(weights) {
            sum = simd.mul_add_e_f32s(simd.mul_f32s(unit, weight), unit, sum);
        }
        simd.reduce_sum_f32s(sum) + parameters[self.bias]
    }

    /// Sets `hidden_slopes`.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &self,
        simd: S,
        parameters: &[f32],
        hidden: &[S::f32s],
        slope: f32,
        gradient: &mut [f32],
        hidden_slopes: &mut [S::f32s],
    ) {
        gradient[self.bias] += slope;
        let (weights, _) = S::as_simd_f32s(&parameters[self.weights.clone()]);
        let (gradient, _) = S::as_mut_simd_f32s(&mut gradient[self.weights.clone()]);
        let results = gradient.iter_mut().zip(hidden_slopes);
        for ((&unit, &weight), (gradient, unit_slope)) in hidden.iter().zip(weights).zip(results) {
            let scaled = simd.mul_f32s(unit, simd.splat_f32s(slope));
            *gradient = simd.mul_add_e_f32s(scaled, unit, *gradient);
            *unit_slope = simd.mul_f32s(simd.add_f32s(scaled, scaled), weight);
        }
    }
}
