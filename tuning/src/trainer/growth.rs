//! The size of net that the user asks for.

use anyhow::Result;
use clap::Args;
use fastrand::Rng;
use rookery::internals::eval::nnue::{MAX_OUTPUT_BUCKETS, MAX_WIDTH, WIDTH_STEP};

use super::model::{Model, Shape};
use crate::arguments::number_in;

const NEW_NET: Shape = Shape { width: 128, buckets: 1 };

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Net")]
pub struct Growth {
    /// Hidden units for each side; a narrower net is widened [default: unchanged, or 128]
    #[arg(long, value_parser = width)]
    pub width: Option<usize>,
    /// Output buckets, by piece count; they can be added to a net [default: unchanged, or 1]
    #[arg(long, value_parser = number_in(1..=MAX_OUTPUT_BUCKETS))]
    pub buckets: Option<usize>,
}

impl Growth {
    /// Grows `model` to this size, or makes a new one.
    pub fn apply(self, model: Option<&Model>, seed: u64) -> Result<Model> {
        let old = model.map_or(NEW_NET, |model| model.shape);
        let shape = Shape {
            width: self.width.unwrap_or(old.width),
            buckets: self.buckets.unwrap_or(old.buckets),
        };
        let rng = &mut Rng::with_seed(seed);
        match model {
            Some(model) => model.grown(shape, rng),
            None => Ok(Model::untrained(shape, rng)),
        }
    }
}

fn width(text: &str) -> Result<usize, String> {
    let width = number_in(WIDTH_STEP..=MAX_WIDTH)(text)?;
    let shape = Shape { width, ..NEW_NET }.checked();
    shape.map(|shape| shape.width).map_err(|_| format!("expected a multiple of {WIDTH_STEP}"))
}
