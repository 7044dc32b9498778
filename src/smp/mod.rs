//! Lazy SMP: every thread searches the whole position, and they meet in the TT and a few histories.

mod main_thread;
mod placement;
mod pool;
mod stagger;
mod vote;

pub use main_thread::{Event, Listener};
pub use placement::{Group, NumaPolicy};
pub use pool::{Layout, Pool};
