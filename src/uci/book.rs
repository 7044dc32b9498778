//! A file of positions that a command names.

use std::io::BufReader;
use std::path::Path;

use fastrand::Rng;

use super::quoted;
use crate::chess::Position;
use crate::formats::epd;
use crate::sys::whole_file;

/// The positions of an EPD or FEN file, of which there must be at least one.
pub fn read(path: &Path) -> Result<Vec<Position>, String> {
    sample(path, usize::MAX, 0)
}

/// The same, but a random choice of `most` if there are more. Reservoir sampling, since a book can
/// have millions of lines, and every core of a machine reads it at once.
pub fn sample(path: &Path, most: usize, seed: u64) -> Result<Vec<Position>, String> {
    let name = quoted(path.as_os_str().as_encoded_bytes());
    let refusal = |cause: String| format!("cannot use the book {name}: {cause}");
    let file = whole_file::open(path).map_err(|cause| refusal(cause.to_string()))?;
    let (mut book, mut random) = (Vec::new(), Rng::with_seed(seed));
    for (seen, record) in (0..).zip(epd::read(BufReader::new(file))) {
        let position = record.map_err(|fault| refusal(fault.to_string()))?.position;
        if book.len() < most {
            book.push(position);
        } else if let Some(kept) = book.get_mut(random.u64(..=seen) as usize) {
            *kept = position;
        }
    }
    if book.is_empty() { Err(refusal("it is empty".to_owned())) } else { Ok(book) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_comes_from_the_whole_book() {
        let positions: Vec<_> = (0..960).map(|number| Position::chess960(number, number)).collect();
        let lines: Vec<String> = positions.iter().map(Position::to_fen).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, lines.join("\n")).unwrap();
        assert_eq!(read(file.path()).unwrap(), positions);
        let chosen = sample(file.path(), 100, 1).unwrap();
        let late = chosen.iter().filter(|position| positions[480..].contains(position)).count();
        assert!(chosen.len() == 100 && (35..65).contains(&late), "{late}");
    }
}
