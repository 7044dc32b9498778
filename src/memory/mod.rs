//! Memory for the large tables: getting it, checking that it is there, and fetching it early.

mod pages;
mod prefetch;
mod system;

pub use pages::{PageKind, Pages};
pub use prefetch::prefetch;
pub use system::check_available;

pub const MEGABYTE: usize = 1 << 20;
