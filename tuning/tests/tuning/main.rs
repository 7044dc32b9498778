//! One test program, since each costs a link.

mod books;
mod commands;
mod data;
mod generations;
#[cfg(unix)]
mod makefile;
mod model;
mod overwriting;
mod pgn;
mod play;
mod samples;
mod support;
mod tablebase;
mod trees;
mod validation;
