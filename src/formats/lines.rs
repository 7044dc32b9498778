//! Numbered lines of text, whatever the file's encoding and line ends.

use std::io::{self, BufRead, Bytes};
use std::iter::Peekable;

use super::Fault;

const MAX_LINE: usize = 1 << 20;
const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

pub struct Line {
    pub number: u64,
    /// Control characters and byte-order marks have become spaces.
    pub text: String,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or Windows-1252 on a line that is not valid UTF-8.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// A line that is too long is a fault, and so is a failure to read, which also ends the lines.
pub struct Lines<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    /// Known once the first character has been read.
    encoding: Option<Encoding>,
    number: u64,
    is_after_return: bool,
    has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        let bytes = input.bytes().peekable();
        Self { bytes, encoding: None, number: 0, is_after_return: false, has_ended: false }
    }

    /// The next byte, or the next pair of them in UTF-16.
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let encoding = self.encoding.get_or_insert_with(|| match (first, self.bytes.peek()) {
            (0xff, Some(Ok(0xfe))) | (1.., Some(Ok(0))) => Encoding::Utf16(u16::from_le_bytes),
            (0xfe, Some(Ok(0xff))) | (0, Some(Ok(1..))) => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        });
        Ok(match encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16(join) => self.bytes.next().transpose()?.map(|last| join([first, last])),
        })
    }

    /// Keeps one unit more than a line may have, and skips the rest.
    fn next_units(&mut self) -> io::Result<Option<Vec<u16>>> {
        let mut units = Vec::new();
        while let Some(unit) = self.next_unit()? {
            let was_after_return = self.is_after_return;
            self.is_after_return = unit == CARRIAGE_RETURN;
            match unit {
                LINE_FEED if was_after_return => {}
                LINE_FEED | CARRIAGE_RETURN => return Ok(Some(units)),
                _ if units.len() > MAX_LINE => {}
                _ => units.push(unit),
            }
        }
        self.has_ended = true;
        Ok((!units.is_empty()).then_some(units))
    }

    fn decode(&self, units: &[u16]) -> String {
        let text = if let Some(Encoding::Utf16(_)) = self.encoding {
            String::from_utf16_lossy(units)
        } else {
            String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
                .unwrap_or_else(|refused| from_windows_1252(refused.as_bytes()))
        };
        text.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ")
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        self.number += 1;
        Some(match self.next_units().transpose()? {
            Ok(units) if units.len() > MAX_LINE => {
                Err(Fault::new(self.number, "the line is longer than 1 MiB"))
            }
            Ok(units) => Ok(Line { number: self.number, text: self.decode(&units) }),
            Err(cause) => {
                self.has_ended = true;
                Err(Fault::new(self.number, format!("cannot read: {cause}")))
            }
        })
    }
}

/// Latin-1, with the letters that Windows puts in place of its second set of control codes.
fn from_windows_1252(bytes: &[u8]) -> String {
    const FROM_128: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    let replacement = |byte: u8| FROM_128.chars().nth(byte.checked_sub(128)?.into());
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.iter().map(|&byte| replacement(byte).unwrap_or(byte.into())).collect()
}
