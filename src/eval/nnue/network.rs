//! A net's weights, checked and aligned for SIMD.

use std::iter;

use super::head::Head;
use super::simd::{Block, Kernel, LANES};
use super::{
    MAX_OUTPUT_WEIGHT, NO_FEATURE, NetworkError, Precision, Shape, Tensor, WIDTH_STEP, Weights,
};

const _: () = assert!(WIDTH_STEP == LANES);

/// For each hand-crafted feature, its weights in its owner's accumulator and in the enemy's. Those
/// of `NO_FEATURE` are zero, so that adding them needs no branch.
pub(super) type HandcraftedRows<const N: usize> = [[[Block; N]; 2]; NO_FEATURE + 1];

#[derive(Clone)]
pub struct Network {
    kernel: Kernel,
    shape: Shape,
    precision: Precision,
    feature_weights: Vec<Block>,
    /// What rounding took from each of those, so that `weights` loses nothing.
    feature_remainders: Vec<i8>,
    feature_biases: Vec<Block>,
    output_weights: Vec<Block>,
    output_biases: Vec<i32>,
    handcrafted_rows: Vec<Block>,
    head: Head,
}

impl Network {
    pub fn new(weights: &Weights) -> Result<Self, NetworkError> {
        let shape = weights.shape.checked()?;
        if weights[Tensor::OutputWeights].iter().any(|weight| weight.abs() > MAX_OUTPUT_WEIGHT) {
            return Err(NetworkError::OutputWeight);
        }
        let shift = weights.precision.feature_shift;
        let round = |&weight: &i32| {
            let rounded = (weight + (1 << shift) / 2) >> shift;
            (rounded, (weight - (rounded << shift)) as i8)
        };
        let (feature_weights, feature_remainders): (Vec<_>, _) =
            weights[Tensor::FeatureWeights].iter().map(round).unzip();
        let align = |tensor: Tensor| Block::aligned(&weights[tensor]).collect::<Vec<_>>();
        let mut handcrafted_rows = align(Tensor::HandcraftedWeights);
        handcrafted_rows
            .resize((NO_FEATURE + 1) * 2 * shape.handcrafted_units / LANES, Block::ZERO);
        Ok(Self {
            kernel: Kernel::preferred(),
            shape,
            precision: weights.precision,
            feature_weights: Block::aligned(&feature_weights).collect(),
            feature_remainders,
            feature_biases: align(Tensor::FeatureBiases),
            output_weights: align(Tensor::OutputWeights),
            output_biases: weights[Tensor::OutputBiases].to_vec(),
            handcrafted_rows,
            head: Head::new(weights),
        })
    }

    pub fn weights(&self) -> Weights {
        let flatten = |blocks: &[Block]| -> Vec<i32> {
            blocks.iter().flat_map(|block| block.0).map(i32::from).collect()
        };
        let unround = |(rounded, &remainder): (i32, &i8)| {
            (rounded << self.precision.feature_shift) + i32::from(remainder)
        };
        let handcrafted_blocks = self.shape.range(Tensor::HandcraftedWeights).len() / LANES;
        let [head_weights, head_biases, head_output_weights] = self.head.tensors();
        let tensors = Tensor::ALL.map(|tensor| match tensor {
            Tensor::FeatureWeights => {
                iter::zip(flatten(&self.feature_weights), &self.feature_remainders)
                    .map(unround)
                    .collect()
            }
            Tensor::FeatureBiases => flatten(&self.feature_biases),
            Tensor::OutputWeights => flatten(&self.output_weights),
            Tensor::HandcraftedWeights => flatten(&self.handcrafted_rows[..handcrafted_blocks]),
            Tensor::HeadWeights => head_weights.clone(),
            Tensor::OutputBiases => self.output_biases.clone(),
            Tensor::HeadBiases => head_biases.clone(),
            Tensor::HeadOutputWeights => head_output_weights.clone(),
        });
        Weights { shape: self.shape, precision: self.precision, values: tensors.concat() }
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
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

    /// `N` is the number of blocks that they feed.
    #[inline(always)]
    pub(super) fn handcrafted_rows<const N: usize>(&self) -> &HandcraftedRows<N> {
        let rows = self.handcrafted_rows.as_chunks().0.as_chunks().0;
        rows.try_into().expect("the net has rows of this size")
    }

    #[inline(always)]
    pub(super) fn handcrafted_shift(&self) -> u32 {
        self.precision.handcrafted_shift
    }

    #[inline(always)]
    pub(super) fn head(&self) -> Option<&Head> {
        (self.shape.head > 0).then_some(&self.head)
    }

    /// An output bucket's weights and bias.
    #[inline(always)]
    pub(super) fn output_layer(&self, bucket: usize) -> ([&[Block]; 2], i32) {
        let blocks = self.blocks_per_row();
        let (ours, theirs) =
            self.output_weights[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        ([ours, theirs], self.output_biases[bucket])
    }
}
