//! Numbered lines of text, whatever the file's encoding and line ends.

use std::io::{self, BufRead, BufReader, Bytes, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::fault::Fault;

const MAX_LINE: usize = 1 << 20;

pub struct TextLine {
    pub number: u64,
    /// Control characters and byte-order marks have become spaces.
    pub text: String,
}

/// Turns UTF-16 into UTF-8, and passes other bytes on.
type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// A line that is too long is a fault, and so is a failure to read, which also ends the lines.
pub struct Lines<R> {
    bytes: Bytes<BufReader<Transcoder<R>>>,
    early_error: Option<io::Error>,
    number: u64,
    is_after_return: bool,
    has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(mut input: R) -> Self {
        let mut start = Vec::new();
        let early_error = input.by_ref().take(2).read_to_end(&mut start).err();
        // UTF-16 without a byte-order mark shows by the zero half of its first letter.
        let unmarked = match start[..] {
            [1..=255, 0] => Some(UTF_16LE),
            [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
        let bytes = BufReader::new(builder.build(Cursor::new(start).chain(input))).bytes();
        Self { bytes, early_error, number: 0, is_after_return: false, has_ended: false }
    }

    /// Keeps one byte more than a line may have, and skips the rest.
    fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.early_error.take().map_or(Ok(()), Err)?;
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            let was_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if was_after_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() > MAX_LINE => {}
                _ => line.push(byte),
            }
        }
        self.has_ended = true;
        Ok((!line.is_empty()).then_some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<TextLine, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        self.number += 1;
        Some(match self.next_bytes().transpose()? {
            Ok(bytes) if bytes.len() > MAX_LINE => {
                Err(Fault::new(self.number, "the line is longer than 1 MiB"))
            }
            Ok(bytes) => Ok(TextLine { number: self.number, text: decode(&bytes) }),
            Err(cause) => {
                self.has_ended = true;
                Err(Fault::from_io(self.number, &cause))
            }
        })
    }
}

/// The PGN standard says Latin-1 and today's programs write UTF-8, so collections mix the two.
fn decode(line: &[u8]) -> String {
    let text = str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into);
    text.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ")
}
