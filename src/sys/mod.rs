//! What the engine asks of the operating system and the CPU: pages, memory limits, prefetches and files.

mod file_size_limit;
mod memory;
pub mod numa;
mod pages;
mod prefetch;
mod share;
pub mod whole_file;

pub use file_size_limit::survive_file_size_limit;
pub use memory::check_available;
pub use pages::{PageKind, Pages};
pub use prefetch::prefetch;
pub use share::Share;

pub const MEGABYTE: usize = 1 << 20;
