//! A network's weights, and the forward pass from its hidden layers to a score.

use std::sync::Arc;

use super::kernels::{Block, Kernel, LANES};
use super::{Accumulators, FEATURES, MOTIF_UNITS, MOTIFS, NetworkError, output_bucket};
use crate::chess::Position;
use crate::score::Score;

/// What 1.0 is in the hidden layer, and so where its activation is clipped.
pub const HIDDEN_SCALE: i32 = 255;
/// What 1.0 is in an output weight.
pub const OUTPUT_SCALE: i32 = 256;
/// What 1.0 of output is as a score.
pub const SCORE_SCALE: i32 = 400;
/// Keeps the product of an activation and an output weight within sixteen bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
pub const WIDTH_STEP: usize = LANES;
pub const MAX_WIDTH: usize = 4096;
pub const MAX_OUTPUT_BUCKETS: usize = 8;
pub const MOTIF_WEIGHTS: usize = MOTIFS * 2 * MOTIF_UNITS;

/// For each motif, its weights in its owner's hidden layer and in the enemy's.
pub(super) type MotifRows = [[Block; 2]; MOTIFS];

/// The quantised parameters, in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub width: usize,
    pub output_buckets: usize,
    /// `width` for each feature.
    pub feature_weights: Vec<i16>,
    pub feature_biases: Vec<i16>,
    /// For each bucket, `width` for the side to move and then `width` for the other.
    pub output_weights: Vec<i16>,
    /// One for each bucket, in units of `HIDDEN_SCALE * OUTPUT_SCALE`.
    pub output_biases: Vec<i32>,
    /// For each motif, `MOTIF_UNITS` for its owner and then as many for the enemy.
    pub motif_weights: Vec<i16>,
}

/// Checked weights, aligned for the kernels.
#[derive(Clone)]
pub struct Network {
    kernel: Kernel,
    blocks_per_row: usize,
    feature_weights: Vec<Block>,
    feature_biases: Vec<Block>,
    output_weights: Vec<Block>,
    output_biases: Vec<i32>,
    motif_rows: Box<MotifRows>,
}

pub(super) fn check_shape(width: usize, output_buckets: usize) -> Result<(), NetworkError> {
    let fits = (WIDTH_STEP..=MAX_WIDTH).contains(&width)
        && width.is_multiple_of(WIDTH_STEP)
        && (1..=MAX_OUTPUT_BUCKETS).contains(&output_buckets);
    if fits { Ok(()) } else { Err(NetworkError::Shape { width, output_buckets }) }
}

impl Network {
    pub fn new(weights: Weights) -> Result<Self, NetworkError> {
        let Weights { width, output_buckets, .. } = weights;
        check_shape(width, output_buckets)?;
        if weights.feature_weights.len() != FEATURES * width
            || weights.feature_biases.len() != width
            || weights.output_weights.len() != output_buckets * 2 * width
            || weights.output_biases.len() != output_buckets
            || weights.motif_weights.len() != MOTIF_WEIGHTS
        {
            return Err(NetworkError::Length);
        }
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !weights.output_weights.iter().all(|weight| allowed.contains(weight)) {
            return Err(NetworkError::OutputWeight);
        }
        let align = |values: &[i16]| -> Vec<Block> {
            values.as_chunks().0.iter().map(|&lanes| Block(lanes)).collect()
        };
        let motif_rows = align(&weights.motif_weights).as_chunks().0.to_vec();
        Ok(Self {
            kernel: Kernel::preferred(),
            blocks_per_row: width / LANES,
            feature_weights: align(&weights.feature_weights),
            feature_biases: align(&weights.feature_biases),
            output_weights: align(&weights.output_weights),
            output_biases: weights.output_biases,
            motif_rows: motif_rows.try_into().map_err(|_| NetworkError::Length)?,
        })
    }

    pub fn weights(&self) -> Weights {
        let flatten = |blocks: &[Block]| blocks.iter().flat_map(|block| block.0).collect();
        Weights {
            width: self.width(),
            output_buckets: self.output_biases.len(),
            feature_weights: flatten(&self.feature_weights),
            feature_biases: flatten(&self.feature_biases),
            output_weights: flatten(&self.output_weights),
            output_biases: self.output_biases.clone(),
            motif_weights: flatten(self.motif_rows.as_flattened()),
        }
    }

    pub fn width(&self) -> usize {
        self.blocks_per_row * LANES
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Evaluates from scratch, for the side to move. A search uses `Accumulators` instead.
    pub fn evaluate(self: &Arc<Self>, position: &Position) -> Score {
        Accumulators::new(Arc::clone(self), position).evaluate(position)
    }

    pub(super) fn blocks_per_row(&self) -> usize {
        self.blocks_per_row
    }

    pub(super) fn feature_biases(&self) -> &[Block] {
        &self.feature_biases
    }

    #[inline(always)]
    pub(super) fn feature_row(&self, feature: usize) -> &[Block] {
        &self.feature_weights[feature * self.blocks_per_row..][..self.blocks_per_row]
    }

    pub(super) fn motif_rows(&self) -> &MotifRows {
        &self.motif_rows
    }

    /// The output weights and bias for a position with this many pieces.
    #[inline(always)]
    pub(super) fn output_layer(&self, piece_count: usize) -> ([&[Block]; 2], i32) {
        let bucket = output_bucket(piece_count, self.output_biases.len());
        let blocks = self.blocks_per_row;
        let (ours, theirs) =
            self.output_weights[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        ([ours, theirs], self.output_biases[bucket])
    }
}

/// Turns the weighted sum of squared activations into a score.
#[inline(always)]
pub(super) fn dequantise(sum: i32, bias: i32) -> Score {
    let output = i64::from(sum / HIDDEN_SCALE) + i64::from(bias);
    (output * i64::from(SCORE_SCALE) / i64::from(HIDDEN_SCALE * OUTPUT_SCALE)) as Score
}
