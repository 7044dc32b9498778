//! The head: pairwise products of the hidden units, and a small dense layer with clipped ReLU.

use std::ops::Range;

use pulp::Simd;
use rookery::internals::eval::nnue::{Tensor, WIDTH_STEP};

use super::{add_scaled, dot, vectors};
use crate::trainer::model::Shape;

/// Keeps what the backward pass needs from the forward one.
pub struct Head<S: Simd> {
    /// Where each tensor starts.
    weights: usize,
    biases: usize,
    output_weights: usize,
    /// For each vector of products, the first of its two vectors of hidden units.
    factors: Vec<usize>,
    products: Vec<S::f32s>,
    product_slopes: Vec<S::f32s>,
    row: usize,
    /// Before they are clipped.
    units: Vec<f32>,
    bucket: usize,
}

impl<S: Simd> Head<S> {
    /// `None` if the net has no head.
    #[inline(always)]
    pub fn new(simd: S, shape: Shape) -> Option<Self> {
        let (run, width) = (vectors::<S>(WIDTH_STEP), vectors::<S>(shape.width));
        let of_side = (0..vectors::<S>(shape.products())).map(|index| index + index / run * run);
        let factors: Vec<_> = of_side.clone().chain(of_side.map(|index| width + index)).collect();
        let products = vec![simd.splat_f32s(0.0); factors.len()];
        (shape.head > 0).then_some(Self {
            weights: shape.range(Tensor::HeadWeights).start,
            biases: shape.range(Tensor::HeadBiases).start,
            output_weights: shape.range(Tensor::HeadOutputWeights).start,
            factors,
            product_slopes: products.clone(),
            products,
            row: 2 * shape.products(),
            units: vec![0.0; shape.head],
            bucket: 0,
        })
    }

    #[inline(always)]
    fn weights_of(&self, unit: usize) -> Range<usize> {
        self.weights + unit * self.row..self.weights + (unit + 1) * self.row
    }

    #[inline(always)]
    pub fn forward(
        &mut self,
        simd: S,
        parameters: &[f32],
        hidden: &[S::f32s],
        bucket: usize,
    ) -> f32 {
        self.bucket = bucket;
        for (product, &a) in self.products.iter_mut().zip(&self.factors) {
            *product = simd.mul_f32s(hidden[a], hidden[a + vectors::<S>(WIDTH_STEP)]);
        }
        let mut output = 0.0;
        for unit in 0..self.units.len() {
            let index = bucket * self.units.len() + unit;
            let (weights, _) = S::as_simd_f32s(&parameters[self.weights_of(unit)]);
            self.units[unit] = dot(simd, weights, &self.products) + parameters[self.biases + index];
            output += self.units[unit].clamp(0.0, 1.0) * parameters[self.output_weights + index];
        }
        output
    }

    /// Adds to `hidden_slopes`.
    #[inline(always)]
    pub fn backward(
        &mut self,
        simd: S,
        parameters: &[f32],
        hidden: &[S::f32s],
        slope: f32,
        gradient: &mut [f32],
        hidden_slopes: &mut [S::f32s],
    ) {
        self.product_slopes.fill(simd.splat_f32s(0.0));
        for (unit, &value) in self.units.iter().enumerate() {
            let index = self.bucket * self.units.len() + unit;
            gradient[self.output_weights + index] += slope * value.clamp(0.0, 1.0);
            if !(0.0..1.0).contains(&value) {
                continue;
            }
            let unit_slope = slope * parameters[self.output_weights + index];
            gradient[self.biases + index] += unit_slope;
            let (weights, _) = S::as_simd_f32s(&parameters[self.weights_of(unit)]);
            let (gradient, _) = S::as_mut_simd_f32s(&mut gradient[self.weights_of(unit)]);
            add_scaled(simd, gradient, &self.products, unit_slope);
            add_scaled(simd, &mut self.product_slopes, weights, unit_slope);
        }
        for (&slope, &a) in self.product_slopes.iter().zip(&self.factors) {
            let b = a + vectors::<S>(WIDTH_STEP);
            hidden_slopes[a] = simd.mul_add_e_f32s(slope, hidden[b], hidden_slopes[a]);
            hidden_slopes[b] = simd.mul_add_e_f32s(slope, hidden[a], hidden_slopes[b]);
        }
    }
}
