//! What the engine asks of the operating system and the CPU: pages, memory limits, prefetches and files.

#[cfg(target_os = "linux")]
mod cgroup;
mod code_page;
mod file_size_limit;
#[cfg(target_os = "linux")]
mod huge_pages;
#[cfg(target_os = "linux")]
mod kernel_files;
#[cfg(windows)]
mod large_pages;
mod memory;
pub mod numa;
mod pages;
mod prefetch;
mod share;
pub mod whole_file;

pub use code_page::decode_code_page;
pub use file_size_limit::survive_file_size_limit;
pub use memory::check_available;
#[cfg(target_os = "linux")]
pub use memory::{explicit_huge_bytes, ordinary_bytes};
pub use pages::{PageKind, Pages};
pub use prefetch::prefetch;
pub use share::Share;

pub const MEGABYTE: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MEGABYTE;
