//! Syzygy endgame tablebases, read by shakmaty-syzygy.
//!
//! Files are read through a cache of our own rather than mapped, so one that shrinks or vanishes
//! gives an error and not a crash.

mod cache;
mod descriptors;
mod files;
mod header;
mod probe;
mod reader;
mod root;

pub use files::Tablebases;
pub use probe::{Probing, Wdl};
pub use root::{Ranking, Standing};
