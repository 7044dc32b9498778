//! The engine as its front ends see it, and what is built on whole searches. It never prints.

pub mod bench;
mod facade;
pub mod openings;
mod saved_lines;
mod saved_lines_format;
pub mod skill;

pub use facade::{
    DEFAULT_HASH_MEGABYTES, Engine, MAX_HASH_MEGABYTES, MAX_MULTI_PV, MAX_THREADS, Request,
};
