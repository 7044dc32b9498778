//! Lazy SMP: every thread searches the whole position, and they meet only in the TT.

mod main_thread;
mod pool;
mod stagger;
mod vote;

pub use main_thread::{Event, Listener};
pub use pool::Pool;
