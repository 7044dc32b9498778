//! What was released still works: its files open whole, and its commands are accepted.
//! These tests run the program and use nothing of its source.

mod commands;
mod games;
mod resuming;
mod weights;
#[path = "../../../tests/release/workplace.rs"]
mod workplace;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rookery-tuning");
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/release/files");

impl workplace::Workplace {
    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }
}
