//! A file of positions that a command names.

use std::io::BufReader;
use std::path::Path;

use super::quoted;
use crate::chess::Position;
use crate::formats::epd;
use crate::sys::whole_file;

/// The positions of an EPD or FEN file, of which there must be at least one.
pub fn read(path: &Path) -> Result<Vec<Position>, String> {
    let name = quoted(path.as_os_str().as_encoded_bytes());
    let refusal = |cause: String| format!("cannot use the book {name}: {cause}");
    let file = whole_file::open(path).map_err(|cause| refusal(cause.to_string()))?;
    let book: Vec<Position> = epd::read(BufReader::new(file))
        .map(|record| record.map(|record| record.position))
        .collect::<Result<_, _>>()
        .map_err(|fault| refusal(fault.to_string()))?;
    if book.is_empty() { Err(refusal("it is empty".to_owned())) } else { Ok(book) }
}
