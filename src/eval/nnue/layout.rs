//! The net's tensors: their sizes, order and quantisation. The engine and the trainer share this.

use std::ops::{Index, IndexMut, Range};

use super::NetworkError;
use super::features::FEATURES;
use super::handcrafted::{HANDCRAFTED_FEATURES, HANDCRAFTED_UNITS, VERSION_2_FEATURES};

/// What 1.0 is in the accumulator, and so where SCReLU clips.
pub const QA: i32 = 255;
/// What 1.0 is in an output weight.
pub const QB: i32 = 256;
/// What 1.0 of output is as a score.
pub const SCORE_SCALE: i32 = 400;
/// Keeps the product of an activation and an output weight within sixteen bits.
pub const MAX_OUTPUT_WEIGHT: i32 = 127;
pub const WIDTH_STEP: usize = 32;
pub const MAX_WIDTH: usize = 4096;
pub const MAX_OUTPUT_BUCKETS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tensor {
    /// `width` for each feature.
    FeatureWeights,
    FeatureBiases,
    /// For each bucket, `width` for the side to move and then `width` for the other.
    OutputWeights,
    /// For each hand-crafted feature, `HANDCRAFTED_UNITS` for its owner and as many for the enemy.
    HandcraftedWeights,
    /// One for each bucket.
    OutputBiases,
}

impl Tensor {
    /// In the order of a flat list of parameters.
    pub const ALL: [Self; 5] = [
        Self::FeatureWeights,
        Self::FeatureBiases,
        Self::OutputWeights,
        Self::HandcraftedWeights,
        Self::OutputBiases,
    ];

    /// What 1.0 is when quantised.
    pub fn scale(self) -> i32 {
        match self {
            Self::FeatureWeights | Self::FeatureBiases | Self::HandcraftedWeights => QA,
            Self::OutputWeights => QB,
            Self::OutputBiases => QA * QB,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub buckets: usize,
}

impl Shape {
    pub fn checked(self) -> Result<Self, NetworkError> {
        let Self { width, buckets } = self;
        let fits = (WIDTH_STEP..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(WIDTH_STEP)
            && (1..=MAX_OUTPUT_BUCKETS).contains(&buckets);
        if fits { Ok(self) } else { Err(NetworkError::Shape { width, buckets }) }
    }

    #[inline]
    fn len(self, tensor: Tensor) -> usize {
        match tensor {
            Tensor::FeatureWeights => FEATURES * self.width,
            Tensor::FeatureBiases => self.width,
            Tensor::OutputWeights => self.buckets * 2 * self.width,
            Tensor::HandcraftedWeights => HANDCRAFTED_FEATURES * 2 * HANDCRAFTED_UNITS,
            Tensor::OutputBiases => self.buckets,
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
        match (tensor, version) {
            (Tensor::HandcraftedWeights, 1) => start..start,
            (Tensor::HandcraftedWeights, 2) => {
                start..start + VERSION_2_FEATURES * 2 * HANDCRAFTED_UNITS
            }
            _ => start..end,
        }
    }

    pub fn parameter_count(self) -> usize {
        Tensor::ALL.into_iter().map(|tensor| self.len(tensor)).sum()
    }

    /// The output bucket of a position with this many pieces, kings included.
    #[inline(always)]
    pub fn bucket(self, piece_count: usize) -> usize {
        (piece_count - 1) * self.buckets / 32
    }
}

/// The quantised parameters, as a flat list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    pub values: Vec<i32>,
}

impl Weights {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, values: vec![0; shape.parameter_count()] }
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
