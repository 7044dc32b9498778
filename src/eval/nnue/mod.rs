//! The efficiently updated network: 768 inputs, one hidden layer for each side, one output.

mod accumulators;
mod features;
mod format;
mod kernels;
mod network;

pub use accumulators::Accumulators;
pub use features::{FEATURES, View, output_bucket};
pub use format::NetworkError;
pub use kernels::Kernel;
pub use network::{
    HIDDEN_SCALE, MAX_OUTPUT_BUCKETS, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, OUTPUT_SCALE,
    SCORE_SCALE, WIDTH_STEP, Weights,
};
