//! What was released still works: its files open whole, and its commands are accepted.
//! These tests run the program and use nothing of its source.

mod commands;
mod hash_file;
mod hash_format;
mod json;
mod nets;
mod workplace;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rookery");
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/files");
