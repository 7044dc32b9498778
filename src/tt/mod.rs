//! The transposition table (TT): what all threads know about the positions that they have searched.

mod entry;
mod file;
mod slot;
mod table;

pub use entry::Entry;
pub use slot::{Slot, Word};
pub use table::TranspositionTable;
