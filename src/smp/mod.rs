//! Lazy SMP: every thread searches the whole position, and they meet only in the table.

mod pool;
mod stagger;
mod vote;

pub use pool::{Event, Listener, Pool};
