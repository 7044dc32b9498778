//! The efficiently updated network: 768 inputs and the motifs, one hidden layer for each side, one output.

mod accumulators;
mod features;
mod format;
mod kernels;
mod motifs;
mod network;

pub use accumulators::Accumulators;
pub use features::{FEATURES, View, output_bucket};
pub use format::{NetworkError, stored_motif_weights};
pub use kernels::Kernel;
pub use motifs::{Army, MOTIF_UNITS, MOTIFS, Men, Tally, families};
pub use network::{
    HIDDEN_SCALE, MAX_OUTPUT_BUCKETS, MAX_OUTPUT_WEIGHT, MAX_WIDTH, MOTIF_WEIGHTS, Network,
    OUTPUT_SCALE, SCORE_SCALE, WIDTH_STEP, Weights,
};
