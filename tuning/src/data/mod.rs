//! Training data: its records and their files.

pub mod board;
pub mod bullet;
pub mod file;
pub mod pgn;
pub mod record;
