//! The shape of net that the user asks for, and how a trained net grows into it.

use anyhow::{Result, ensure};
use clap::Args;
use fastrand::Rng;
use rookery::internals::eval::nnue::{
    FEATURES, HEAD_STEP, MAX_HEAD, MAX_OUTPUT_BUCKETS, MAX_WIDTH, Tensor, WIDTH_STEP,
};

use super::model::{Model, Shape};
use crate::arguments::{multiple_of, number_in, one_of};

const NEW_NET: Shape = Shape::plain(128, 1);

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Net")]
pub struct Growth {
    /// Hidden units for each side; a narrower net is widened [default: unchanged, or 128]
    #[arg(long, value_parser = multiple_of(WIDTH_STEP, WIDTH_STEP..=MAX_WIDTH))]
    pub width: Option<usize>,
    /// Output buckets, by piece count; a net's can be changed [default: unchanged, or 1]
    #[arg(long, value_parser = number_in(1..=MAX_OUTPUT_BUCKETS))]
    pub buckets: Option<usize>,
    /// Sets of piece-square weights, by the own king's square: 1, 2, 4 or 8 [default: unchanged, or 1]
    #[arg(long, value_parser = one_of(&[1, 2, 4, 8]), value_name = "BUCKETS")]
    pub king_buckets: Option<usize>,
    /// Hidden units that the hand-crafted features feed: 32, 64 or 128 [default: unchanged, or 32]
    #[arg(long, value_parser = one_of(&[32, 64, 128]), value_name = "UNITS")]
    pub handcrafted_units: Option<usize>,
    /// Units of a second layer, over pairwise products: 0, 8, 16, 24 or 32 [default: unchanged, or 0]
    #[arg(long, value_parser = multiple_of(HEAD_STEP, 0..=MAX_HEAD), value_name = "UNITS")]
    pub head: Option<usize>,
}

impl Growth {
    /// Grows `model` to this size, or makes a new one.
    pub fn apply(self, model: Option<&Model>, seed: u64) -> Result<Model> {
        let old = model.map_or(NEW_NET, |model| model.shape);
        let shape = Shape {
            width: self.width.unwrap_or(old.width),
            buckets: self.buckets.unwrap_or(old.buckets),
            king_buckets: self.king_buckets.unwrap_or(old.king_buckets),
            handcrafted_units: self.handcrafted_units.unwrap_or(old.handcrafted_units),
            head: self.head.unwrap_or(old.head),
        };
        let shape = shape.checked()?;
        let rng = &mut Rng::with_seed(seed);
        match model {
            Some(model) => model.grown(shape, rng),
            None => Ok(Model::untrained(shape, rng)),
        }
    }
}

impl Model {
    /// A larger net that computes the same function, exactly so if each new output bucket lies
    /// within an old one. With fewer output buckets, each starts as the old one at its middle.
    pub fn grown(&self, shape: Shape, rng: &mut Rng) -> Result<Self> {
        let old = self.shape;
        ensure!(shape.width >= old.width, "a net of width {} cannot be narrowed", old.width);
        let sizes = |shape: Shape| [shape.king_buckets, shape.handcrafted_units, shape.head];
        ensure!(
            sizes(shape).into_iter().zip(sizes(old)).all(|(new, old)| new >= old),
            "a net of {old} cannot shrink"
        );
        let mut grown = Self::untrained(shape, rng);
        for tensor in Tensor::ALL {
            let (from, to) =
                (&self.parameters[old.range(tensor)], &mut grown.parameters[shape.range(tensor)]);
            Copying { old, new: shape }.tensor(tensor, from, to);
        }
        Ok(grown)
    }
}

/// Puts a net's weights in their places in a larger one.
#[derive(Clone, Copy)]
struct Copying {
    old: Shape,
    new: Shape,
}

impl Copying {
    fn tensor(self, tensor: Tensor, from: &[f32], to: &mut [f32]) {
        let Self { old, new } = self;
        let old_bucket = |bucket: usize| (2 * bucket + 1) * old.buckets / (2 * new.buckets);
        let old_row = |row: usize| match tensor {
            Tensor::FeatureWeights => {
                row / FEATURES * old.king_buckets / new.king_buckets * FEATURES + row % FEATURES
            }
            Tensor::OutputWeights => 2 * old_bucket(row / 2) + row % 2,
            Tensor::OutputBiases | Tensor::HeadBiases | Tensor::HeadOutputWeights => {
                old_bucket(row)
            }
            Tensor::FeatureBiases | Tensor::HandcraftedWeights | Tensor::HeadWeights => row,
        };
        let [old_length, length] = [old, new].map(|shape| row_length(shape, tensor));
        for (row, to) in to.chunks_exact_mut(length.max(1)).enumerate() {
            let Some(from) = from.get(old_row(row) * old_length..(old_row(row) + 1) * old_length)
            else {
                break;
            };
            match tensor {
                Tensor::FeatureWeights | Tensor::FeatureBiases | Tensor::OutputWeights => {
                    self.hidden_units(from, to)
                }
                // The head's old units must not see the new products.
                Tensor::HeadWeights if row < 2 * old.head => {
                    to.fill(0.0);
                    to[..old_length].copy_from_slice(from);
                }
                _ => to[..old_length].copy_from_slice(from),
            }
        }
    }

    /// Hand-crafted features learn far better on new units than on trained ones, so the trained ones
    /// move up to make room. Not so under a head, which would lose its pairs.
    fn hidden_units(self, from: &[f32], to: &mut [f32]) {
        let Self { old, new } = self;
        let room = if old.head == 0 { new.width - old.width } else { 0 };
        let gap = room.min(new.handcrafted_units - old.handcrafted_units);
        let (first, others) = from.split_at(old.handcrafted_units);
        to[..first.len()].copy_from_slice(first);
        to[first.len() + gap..][..others.len()].copy_from_slice(others);
    }
}

fn row_length(shape: Shape, tensor: Tensor) -> usize {
    match tensor {
        Tensor::FeatureWeights | Tensor::FeatureBiases | Tensor::OutputWeights => shape.width,
        Tensor::HandcraftedWeights => shape.handcrafted_units,
        Tensor::HeadWeights => shape.products(),
        Tensor::OutputBiases => 1,
        Tensor::HeadBiases | Tensor::HeadOutputWeights => shape.head,
    }
}
