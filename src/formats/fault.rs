//! What is wrong with a record, and where.

use std::io;

/// Why one record cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: u64,
    pub cause: String,
    /// The input itself failed, so no record follows. After any other fault, reading goes on.
    pub is_io_error: bool,
}

impl Fault {
    pub fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), is_io_error: false }
    }

    pub(super) fn from_io(line: u64, cause: &io::Error) -> Self {
        Self { line, cause: format!("cannot read: {cause}"), is_io_error: true }
    }
}

/// The start of a word from a file, for an error message.
pub fn excerpt(word: &str) -> String {
    format!("\"{word:.40}\"")
}
