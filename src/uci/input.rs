//! Reading lines of any content and length without trusting them.

use std::io::{self, BufRead, Read};

pub const MAX_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct InputLine {
    pub text: Vec<u8>,
    /// If so, `text` is only the line's beginning.
    pub is_too_long: bool,
}

/// `None` at the end of the input.
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    const KEPT_OF_LONG_LINE: usize = 64;
    let mut bytes = Vec::new();
    let room = MAX_LINE + "\r\n".len();
    if reader.by_ref().take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() == room {
        reader.skip_until(b'\n')?;
    }
    bytes.pop_if(|last| *last == b'\r');
    let is_too_long = bytes.len() > MAX_LINE;
    if is_too_long {
        bytes.truncate(KEPT_OF_LONG_LINE);
    }
    Ok(Some(InputLine { text: bytes, is_too_long }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_over_the_limit_are_skipped_and_the_next_is_kept() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let input = format!("{}{ending}isready", "x".repeat(MAX_LINE + excess));
                let reader = &mut input.as_bytes();
                assert_eq!(read_line(reader).unwrap().unwrap().is_too_long, excess > 0);
                assert_eq!(read_line(reader).unwrap().unwrap().text, b"isready");
                assert_eq!(read_line(reader).unwrap(), None);
            }
        }
    }
}
