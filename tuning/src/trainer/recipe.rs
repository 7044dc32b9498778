//! The hyperparameters of a training run.

use clap::Args;

use super::targets::Targets;
use crate::arguments::{count, number_in};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Training")]
pub struct Recipe {
    /// The learning rate at the start; it falls linearly to zero
    #[arg(long, default_value_t = 0.0004, value_parser = number_in(0.0..=1f32))]
    pub rate: f32,
    /// The multiple of the rate for the weights of pieces on squares, which soon memorise few games
    #[arg(long, default_value_t = 0.3, value_parser = number_in(0.0..=100f32), value_name = "FACTOR")]
    pub square_pace: f32,
    /// Passes over the data; may be a fraction
    #[arg(long, default_value_t = 1.0, value_parser = number_in(0.001..=10_000.0))]
    pub epochs: f64,
    /// Samples in each step
    #[arg(long, default_value_t = 8192, value_parser = count, value_name = "SAMPLES")]
    pub batch: usize,
    /// AdamW's weight decay
    #[arg(long, default_value_t = 0.02, value_parser = number_in(0.0..=1f32))]
    pub weight_decay: f32,
    /// The share of an inner node's error that is put down to an offset of its whole search tree
    #[arg(long, default_value_t = 0.0, value_parser = number_in(0.0..=0.9f32), value_name = "SHARE")]
    pub shared_error: f32,
    /// Megabytes of samples that are shuffled at a time
    #[arg(long, default_value_t = 1024, value_parser = count, value_name = "MB")]
    pub memory: usize,
    #[command(flatten)]
    pub targets: Targets,
}
