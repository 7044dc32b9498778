//! Lazy SMP: every thread searches the whole position, and they meet only in the TT.

mod main_thread;
mod placement;
mod pool;
mod stagger;
mod vote;

pub use main_thread::{Event, Listener};
pub use placement::{Group, NumaPolicy};
pub use pool::Pool;
