//! Self-play, network training and tuning for Rookery. `docs/training.md` is the manual.

pub mod arguments;
pub mod commands;
pub mod data;
pub mod files;
pub mod generations;
pub mod orderer;
pub mod play;
pub mod policy;
pub mod progress;
pub mod trainer;
pub mod wdl;
