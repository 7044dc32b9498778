//! Saving the table and loading it again, in the format that `docs/hash-files.md` describes.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use crc32fast::Hasher;

use super::TranspositionTable;
use crate::sys::whole_file;

const MAGIC: [u8; 8] = *b"ROOKHASH";
const KIND: &str = "a Rookery hash file";
const VERSION: u32 = 1;
/// The magic, the version and the length of the notes.
const HEADER_BYTES: usize = MAGIC.len() + 2 * size_of::<u32>();
const MAX_NOTE_BYTES: u32 = 1 << 24;
const RECORD_BYTES: usize = 2 * size_of::<u64>();
const CHECKSUM_BYTES: usize = size_of::<u32>();
const RECORDS_PER_BLOCK: usize = 1 << 12;

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

impl TranspositionTable {
    /// Saves the entries and the caller's `notes`, and returns the number of entries.
    pub fn save(&self, path: &Path, notes: &[u8]) -> io::Result<u64> {
        whole_file::refuse_foreign(path, KIND, |head| head.starts_with(&MAGIC))?;
        let mut count = 0;
        whole_file::write(path, |writer| {
            let mut checksum = Hasher::new();
            let mut block =
                [&MAGIC[..], &VERSION.to_le_bytes(), &(notes.len() as u32).to_le_bytes(), notes]
                    .concat();
            for (key, data) in self.occupied_slots() {
                block.extend((u128::from(data) << 64 | u128::from(key)).to_le_bytes());
                count += 1;
                if block.len() >= RECORDS_PER_BLOCK * RECORD_BYTES {
                    checksum.update(&block);
                    writer.write_all(&block)?;
                    block.clear();
                }
            }
            checksum.update(&block);
            block.extend(checksum.finalize().to_le_bytes());
            writer.write_all(&block)
        })?;
        Ok(count)
    }

    /// Replaces the contents with the file's, and returns the number of entries and the notes. The
    /// file is read twice, so that a bad one is found out before the table changes.
    pub fn load<T>(&self, path: &Path, read_notes: fn(&[u8]) -> Option<T>) -> io::Result<(u64, T)> {
        let file = whole_file::open(path)?;
        let (count, notes) = read(&file, |_, _| {})?;
        let notes = read_notes(&notes).ok_or_else(|| refusal("its lines are malformed"))?;
        self.clear();
        read(&file, |key, data| self.offer(key, data))?;
        Ok((count, notes))
    }
}

/// Visits every record, and returns their number and the notes.
fn read(mut file: &File, mut visit: impl FnMut(u64, u64)) -> io::Result<(u64, Vec<u8>)> {
    file.rewind()?;
    let mut reader = BufReader::new(file);
    let mut header = [[0; size_of::<u32>()]; HEADER_BYTES / size_of::<u32>()];
    if reader.read_exact(header.as_flattened_mut()).is_err()
        || !header.as_flattened().starts_with(&MAGIC)
    {
        return Err(refusal(format!("it is not {KIND}")));
    }
    let [.., version, note_bytes] = header.map(u32::from_le_bytes);
    if version != VERSION {
        return Err(refusal(format!(
            "it has format version {version}, and this build reads version {VERSION}"
        )));
    }
    let frame_bytes = (HEADER_BYTES + CHECKSUM_BYTES) as u64 + u64::from(note_bytes);
    let body_bytes = file.metadata()?.len().checked_sub(frame_bytes);
    let fits =
        |bytes: &u64| bytes.is_multiple_of(RECORD_BYTES as u64) && note_bytes <= MAX_NOTE_BYTES;
    let count = body_bytes.filter(fits).ok_or_else(|| refusal("it is damaged or cut short"))?
        / RECORD_BYTES as u64;

    let mut notes = vec![0; note_bytes as usize];
    reader.read_exact(&mut notes)?;
    let mut checksum = Hasher::new();
    checksum.update(header.as_flattened());
    checksum.update(&notes);
    let mut buffer = vec![[0; RECORD_BYTES]; RECORDS_PER_BLOCK];
    for start in (0..count).step_by(RECORDS_PER_BLOCK) {
        let block = &mut buffer[..(count - start).min(RECORDS_PER_BLOCK as u64) as usize];
        reader.read_exact(block.as_flattened_mut())?;
        checksum.update(block.as_flattened());
        for record in block.iter().map(|&bytes| u128::from_le_bytes(bytes)) {
            visit(record as u64, (record >> 64) as u64);
        }
    }
    let mut stored = [0; CHECKSUM_BYTES];
    reader.read_exact(&mut stored)?;
    if stored != checksum.finalize().to_le_bytes() {
        return Err(refusal("its checksum is wrong: it is damaged or cut short"));
    }
    Ok((count, notes))
}
