//! The transposition table (TT): what all threads know about the positions that they have searched.

mod entry;
mod file;
mod slot;
mod table;
mod write_buffer;

pub use entry::{Entry, KeyedEntry};
pub use slot::{Slot, Word};
pub use table::TranspositionTable;
pub use write_buffer::WriteBuffer;
