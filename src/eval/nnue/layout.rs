//! The net's tensors: their sizes, order and quantisation. The engine and the trainer share this.

use std::ops::{Index, IndexMut, Range};

use super::Shape;
use super::features::FEATURES;
use super::handcrafted::{HANDCRAFTED_FEATURES, VERSION_2_FEATURES, VERSION_4_FEATURES};

/// What 1.0 is in the accumulator, and so where SCReLU clips.
pub const QA: i32 = 255;
/// What 1.0 is in an output weight.
pub const QB: i32 = 256;
/// What 1.0 of output is as a score.
pub const SCORE_SCALE: i32 = 400;
/// Keeps the product of an activation and an output weight within sixteen bits.
pub const MAX_OUTPUT_WEIGHT: i32 = 127;
/// The product of two clipped units loses this many bits, to leave room in the head's sums.
pub const PRODUCT_SHIFT: i32 = 6;
/// What 1.0 is in a weight of the head.
const QH: i32 = 512;
/// What 1.0 is in a unit of the head, and so where it clips.
pub const HEAD_ONE: i32 = QA * QA * (QH >> PRODUCT_SHIFT);

/// How many more bits than the accumulator a net's input weights have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision {
    /// The engine rounds these off. They are for the trainer: a generation moves most weights of
    /// squares by less than the accumulator's step, and that would be lost with each saved net.
    pub feature_shift: u32,
    /// A position sums so many hand-crafted weights that their rounding errors would be noise in
    /// its score, so only the sum is rounded.
    pub handcrafted_shift: u32,
}

impl Precision {
    /// Of nets before version 6.
    pub const COARSE: Self = Self { feature_shift: 0, handcrafted_shift: 0 };
    pub const FINE: Self = Self { feature_shift: 4, handcrafted_shift: 2 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tensor {
    /// For each king bucket, `width` for each feature.
    FeatureWeights,
    FeatureBiases,
    /// For each bucket, `width` for the side to move and then `width` for the other.
    OutputWeights,
    /// For each hand-crafted feature, `handcrafted_units` for its owner and as many for the enemy.
    HandcraftedWeights,
    /// For each unit of the head, `products` for the side to move and as many for the other.
    HeadWeights,
    /// One for each bucket.
    OutputBiases,
    /// For each bucket, one for each unit of the head.
    HeadBiases,
    /// For each bucket, one for each unit of the head.
    HeadOutputWeights,
}

impl Tensor {
    /// In the order of a flat list of parameters. Those that vectors load come first, to be aligned.
    pub const ALL: [Self; 8] = [
        Self::FeatureWeights,
        Self::FeatureBiases,
        Self::OutputWeights,
        Self::HandcraftedWeights,
        Self::HeadWeights,
        Self::OutputBiases,
        Self::HeadBiases,
        Self::HeadOutputWeights,
    ];

    /// What 1.0 is when quantised.
    pub fn scale(self, precision: Precision) -> i32 {
        match self {
            Self::FeatureWeights => QA << precision.feature_shift,
            Self::FeatureBiases => QA,
            Self::HandcraftedWeights => QA << precision.handcrafted_shift,
            Self::OutputWeights => QB,
            Self::HeadWeights => QH,
            Self::HeadBiases => HEAD_ONE,
            Self::OutputBiases | Self::HeadOutputWeights => QA * QB,
        }
    }
}

impl Shape {
    #[inline]
    fn len(self, tensor: Tensor) -> usize {
        match tensor {
            Tensor::FeatureWeights => self.king_buckets * FEATURES * self.width,
            Tensor::FeatureBiases => self.width,
            Tensor::OutputWeights => self.buckets * 2 * self.width,
            Tensor::HandcraftedWeights => HANDCRAFTED_FEATURES * 2 * self.handcrafted_units,
            Tensor::HeadWeights => self.head * 2 * self.products(),
            Tensor::OutputBiases => self.buckets,
            Tensor::HeadBiases | Tensor::HeadOutputWeights => self.buckets * self.head,
        }
    }

    /// Where a tensor is in a flat list of parameters.
    #[inline]
    pub fn range(self, tensor: Tensor) -> Range<usize> {
        let earlier = Tensor::ALL.into_iter().take_while(|&other| other != tensor);
        let start = earlier.map(|other| self.len(other)).sum();
        start..start + self.len(tensor)
    }

    /// The part of `range` that a file of this version holds, be it a net or float weights. Earlier
    /// versions lack the last hand-crafted features, which is the same as weights of zero.
    pub fn stored_range(self, tensor: Tensor, version: u32) -> Range<usize> {
        let Range { start, end } = self.range(tensor);
        let features = match (tensor, version) {
            (Tensor::HandcraftedWeights, 1) => 0,
            (Tensor::HandcraftedWeights, 2) => VERSION_2_FEATURES,
            (Tensor::HandcraftedWeights, 3 | 4) => VERSION_4_FEATURES,
            _ => return start..end,
        };
        start..start + features * 2 * self.handcrafted_units
    }

    /// The version to write these parameters in: the oldest from 3 on that holds them, so that older
    /// engines load what they can play.
    pub fn version_for<T: Default + PartialEq>(self, parameters: &[T]) -> u32 {
        let tensor = Tensor::HandcraftedWeights;
        let newest_weights = &parameters[self.stored_range(tensor, 4).end..self.range(tensor).end];
        if newest_weights.iter().any(|weight| *weight != T::default()) {
            5
        } else if self.is_plain() {
            3
        } else {
            4
        }
    }

    pub fn parameter_count(self) -> usize {
        Tensor::ALL.into_iter().map(|tensor| self.len(tensor)).sum()
    }
}

/// The quantised parameters, as a flat list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    pub precision: Precision,
    pub values: Vec<i32>,
}

impl Weights {
    pub fn zeros(shape: Shape, precision: Precision) -> Self {
        Self { shape, precision, values: vec![0; shape.parameter_count()] }
    }
}

impl Index<Tensor> for Weights {
    type Output = [i32];

    fn index(&self, tensor: Tensor) -> &[i32] {
        &self.values[self.shape.range(tensor)]
    }
}

impl IndexMut<Tensor> for Weights {
    fn index_mut(&mut self, tensor: Tensor) -> &mut [i32] {
        &mut self.values[self.shape.range(tensor)]
    }
}
