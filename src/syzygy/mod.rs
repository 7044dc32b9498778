//! Syzygy endgame tablebases, read by shakmaty-syzygy.
//!
//! Files are read with system calls rather than mapped, so one that shrinks or vanishes gives an
//! error and not a crash.

mod files;
mod probe;
mod root;

pub use files::Tablebases;
pub use probe::{Probing, Wdl};
pub use root::{Ranking, Standing};
