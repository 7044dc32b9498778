//! A net's weights, checked and aligned for SIMD.

use super::simd::{Block, Kernel, LANES};
use super::{
    HANDCRAFTED_FEATURES, HANDCRAFTED_UNITS, MAX_OUTPUT_WEIGHT, NO_FEATURE, NetworkError, Shape,
    Tensor, WIDTH_STEP, Weights,
};

const _: () = assert!(HANDCRAFTED_UNITS == LANES && WIDTH_STEP.is_multiple_of(LANES));

/// For each hand-crafted feature, its weights in its owner's accumulator and in the enemy's. Those
/// of `NO_FEATURE` are zero, so that adding them needs no branch.
pub(super) type HandcraftedRows = [[Block; 2]; NO_FEATURE + 1];

#[derive(Clone)]
pub struct Network {
    kernel: Kernel,
    shape: Shape,
    feature_weights: Vec<Block>,
    feature_biases: Vec<Block>,
    output_weights: Vec<Block>,
    output_biases: Vec<i32>,
    handcrafted_rows: Box<HandcraftedRows>,
}

impl Network {
    pub fn new(weights: &Weights) -> Result<Self, NetworkError> {
        let shape = weights.shape.checked()?;
        if weights[Tensor::OutputWeights].iter().any(|weight| weight.abs() > MAX_OUTPUT_WEIGHT) {
            return Err(NetworkError::OutputWeight);
        }
        let align = |tensor: Tensor| -> Vec<Block> {
            weights[tensor]
                .as_chunks()
                .0
                .iter()
                .map(|lanes| Block(lanes.map(|lane| lane as i16)))
                .collect()
        };
        let mut handcrafted_rows = align(Tensor::HandcraftedWeights).as_chunks().0.to_vec();
        handcrafted_rows.resize(NO_FEATURE + 1, [Block::ZERO; 2]);
        Ok(Self {
            kernel: Kernel::preferred(),
            shape,
            feature_weights: align(Tensor::FeatureWeights),
            feature_biases: align(Tensor::FeatureBiases),
            output_weights: align(Tensor::OutputWeights),
            output_biases: weights[Tensor::OutputBiases].to_vec(),
            handcrafted_rows: handcrafted_rows.try_into().map_err(|_| NetworkError::Length)?,
        })
    }

    pub fn weights(&self) -> Weights {
        let flatten =
            |blocks: &[Block]| blocks.iter().flat_map(|block| block.0).map(i32::from).collect();
        let tensors = Tensor::ALL.map(|tensor| match tensor {
            Tensor::FeatureWeights => flatten(&self.feature_weights),
            Tensor::FeatureBiases => flatten(&self.feature_biases),
            Tensor::OutputWeights => flatten(&self.output_weights),
            Tensor::HandcraftedWeights => {
                flatten(self.handcrafted_rows[..HANDCRAFTED_FEATURES].as_flattened())
            }
            Tensor::OutputBiases => self.output_biases.clone(),
        });
        Weights { shape: self.shape, values: tensors.concat() }
    }

    pub fn width(&self) -> usize {
        self.shape.width
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    pub(super) fn blocks_per_row(&self) -> usize {
        self.feature_biases.len()
    }

    pub(super) fn feature_biases(&self) -> &[Block] {
        &self.feature_biases
    }

    #[inline(always)]
    pub(super) fn feature_row(&self, feature: usize) -> &[Block] {
        &self.feature_weights[feature * self.blocks_per_row()..][..self.blocks_per_row()]
    }

    pub(super) fn handcrafted_rows(&self) -> &HandcraftedRows {
        &self.handcrafted_rows
    }

    /// The output weights and bias for a position with this many pieces.
    #[inline(always)]
    pub(super) fn output_layer(&self, piece_count: usize) -> ([&[Block]; 2], i32) {
        let (bucket, blocks) = (self.shape.bucket(piece_count), self.blocks_per_row());
        let (ours, theirs) =
            self.output_weights[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        ([ours, theirs], self.output_biases[bucket])
    }
}
