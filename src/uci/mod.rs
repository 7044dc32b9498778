//! The Universal Chess Interface.

mod board;
mod command;
mod divide;
mod genfens;
mod go;
mod input;
mod options;
mod output;
mod report;
mod schedule;
mod session;
mod state;
mod words;

pub use command::{Command, MAX_PERFT_DEPTH, is_command};
pub use divide::divide;
pub use session::{run_commands, run_standard_input};

const NULL_MOVE: &str = "0000";

/// Text from outside, made short and safe enough to repeat in one line of an error.
fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 300;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let shown: String = text.chars().take(MAX_LENGTH).map(printable).collect();
    format!("\"{shown}{}\"", if text.chars().nth(MAX_LENGTH).is_some() { "..." } else { "" })
}
