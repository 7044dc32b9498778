//! The NNUE: 768 piece-square inputs and the hand-crafted ones, an accumulator for each
//! perspective, SCReLU, and one output from a bucket chosen by the piece count.

mod accumulators;
mod error;
mod features;
mod format;
mod forward;
mod handcrafted;
mod layout;
mod network;
mod simd;

pub use accumulators::Accumulators;
pub use error::NetworkError;
pub use features::{FEATURES, Perspective};
pub use handcrafted::{
    Extraction, FeatureSink, HANDCRAFTED_FEATURES, HANDCRAFTED_UNITS, NO_FEATURE, groups,
};
pub use layout::{
    MAX_OUTPUT_BUCKETS, MAX_OUTPUT_WEIGHT, MAX_WIDTH, QA, QB, SCORE_SCALE, Shape, Tensor,
    WIDTH_STEP, Weights,
};
pub use network::Network;
pub use simd::{Kernel, Portable, Simd, SimdOp};
