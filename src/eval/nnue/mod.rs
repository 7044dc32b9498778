//! The NNUE: piece-square inputs by king bucket and the hand-crafted ones, an accumulator for each
//! perspective, SCReLU and an optional head, and one output from a bucket chosen by the piece count.

mod accumulators;
mod error;
mod features;
mod format;
mod forward;
mod handcrafted;
mod head;
mod layout;
mod network;
mod refresh;
mod shape;
mod simd;

pub use accumulators::Accumulators;
pub use error::NetworkError;
pub use features::{FEATURES, Perspective};
pub use handcrafted::{Extraction, FeatureSink, HANDCRAFTED_FEATURES, NO_FEATURE, groups};
pub use layout::{MAX_OUTPUT_WEIGHT, Precision, QA, QB, SCORE_SCALE, Tensor, Weights};
pub use network::Network;
pub use shape::{
    HEAD_STEP, MAX_HANDCRAFTED_UNITS, MAX_HEAD, MAX_OUTPUT_BUCKETS, MAX_WIDTH, Shape, WIDTH_STEP,
};
pub use simd::{Kernel, Portable, Simd, SimdOp};
