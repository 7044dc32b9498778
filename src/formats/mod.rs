//! Files of positions and games, read as people save them. Only the rules of chess are known here.

pub mod epd;
mod fault;
mod lines;
pub mod pgn;
mod records;

pub use fault::{Fault, excerpt};
pub use records::{Record, read};
