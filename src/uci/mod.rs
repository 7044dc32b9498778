//! The Universal Chess Interface.

mod batch;
mod bench;
mod board;
mod book;
mod command;
mod compiler;
mod divide;
mod genfens;
mod go;
mod input;
mod log;
mod options;
mod output;
mod pacing;
mod report;
mod schedule;
mod session;
mod state;
mod words;

pub use batch::with_options;
pub use bench::Bench;
pub use command::{Command, is_command};
pub use divide::{MAX_PERFT_DEPTH, divide};
pub use session::{run_commands, run_standard_input};

const NULL_MOVE: &str = "0000";

/// Text from outside, made short and safe enough to repeat in one line of an error.
fn quoted(text: impl AsRef<[u8]>) -> String {
    const MAX_LENGTH: usize = 300;
    let text = String::from_utf8_lossy(text.as_ref());
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let shown: String = text.chars().take(MAX_LENGTH).map(printable).collect();
    format!("\"{shown}{}\"", if text.chars().nth(MAX_LENGTH).is_some() { "..." } else { "" })
}
