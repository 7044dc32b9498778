//! The review as one page that needs no other file.

mod data;
mod file;

pub use file::Page;
