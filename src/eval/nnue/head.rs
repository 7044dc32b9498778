//! The head: pairwise products of the hidden units, then a small dense layer with clipped ReLU.
//! Its output is added to that of the SCReLU layer, so a trained net can gain a head and keep its scores.

use super::layout::HEAD_ONE;
use super::simd::{Block, LANES, Simd};
use super::{HEAD_STEP, Tensor, Weights};

#[derive(Clone)]
pub struct Head {
    /// For each `HEAD_STEP` units and each block of products, those units' weights.
    weights: Vec<[Block; HEAD_STEP]>,
    units: usize,
    /// Blocks of products from each perspective.
    pairs: usize,
    biases: Vec<i32>,
    output_weights: Vec<i32>,
}

impl Head {
    pub fn new(weights: &Weights) -> Self {
        let (units, pairs) = (weights.shape.head, weights.shape.products() / LANES);
        let mut head = Self {
            weights: vec![[Block::ZERO; HEAD_STEP]; units / HEAD_STEP * 2 * pairs],
            units,
            pairs,
            biases: weights[Tensor::HeadBiases].to_vec(),
            output_weights: weights[Tensor::HeadOutputWeights].to_vec(),
        };
        for (index, block) in Block::aligned(&weights[Tensor::HeadWeights]).enumerate() {
            let (group, unit) = head.place(index);
            head.weights[group][unit] = block;
        }
        head
    }

    /// Where a block of the tensor is in `weights`.
    fn place(&self, index: usize) -> (usize, usize) {
        let (unit, input) = (index / (2 * self.pairs), index % (2 * self.pairs));
        (unit / HEAD_STEP * 2 * self.pairs + input, unit % HEAD_STEP)
    }

    /// `HeadWeights`, `HeadBiases` and `HeadOutputWeights`.
    pub fn tensors(&self) -> [Vec<i32>; 3] {
        let places = (0..self.weights.len() * HEAD_STEP).map(|index| self.place(index));
        let weights = places.flat_map(|(group, unit)| self.weights[group][unit].0).map(i32::from);
        [weights.collect(), self.biases.clone(), self.output_weights.clone()]
    }

    /// In the units of an output bias. `hidden` has the side to move first.
    #[inline(always)]
    pub fn forward(&self, simd: impl Simd, hidden: [&[Block]; 2], bucket: usize) -> i64 {
        let mut output = 0;
        for group in 0..self.units / HEAD_STEP {
            let mut sums = [simd.no_sums(); HEAD_STEP];
            for (side, hidden) in hidden.into_iter().enumerate() {
                let weights = &self.weights[(2 * group + side) * self.pairs..][..self.pairs];
                for (&[a, b], weights) in hidden.as_chunks().0.iter().zip(weights) {
                    let products = simd.multiply_clipped(a, b);
                    for (sums, &weights) in sums.iter_mut().zip(weights) {
                        *sums = simd.add_weighted(*sums, products, weights);
                    }
                }
            }
            let first = bucket * self.units + group * HEAD_STEP;
            let biases = &self.biases[first..][..HEAD_STEP];
            let output_weights = &self.output_weights[first..][..HEAD_STEP];
            for unit in 0..HEAD_STEP {
                let clipped = simd.total(sums[unit]).wrapping_add(biases[unit]).clamp(0, HEAD_ONE);
                output += i64::from(clipped) * i64::from(output_weights[unit]);
            }
        }
        output / i64::from(HEAD_ONE)
    }
}
