//! Reads a hash file as `docs/hash-files.md` describes it.

#[derive(Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Entry {
    pub key: u64,
    pub static_eval: i16,
    move_and_score: u32,
    depth: u8,
    /// Without the age, which loading ignores.
    flags: u8,
}

pub struct HashFile {
    pub saved_lines: Vec<u8>,
    /// In the order of their keys.
    pub entries: Vec<Entry>,
}

impl HashFile {
    pub fn parse(bytes: &[u8]) -> Self {
        let body = bytes.strip_prefix(b"ROOKHASH\x01\0\0\0").expect("a hash file of version 1");
        let (&length, body) = body[..body.len() - 4].split_first_chunk().unwrap();
        let (saved_lines, entries) = body.split_at(u32::from_le_bytes(length) as usize);
        let entry = |bytes: &[u8; 16]| {
            let bits = u128::from_le_bytes(*bytes);
            Entry {
                key: bits as u64,
                move_and_score: (bits >> 64) as u32,
                static_eval: (bits >> 96) as i16,
                depth: bytes[14],
                flags: bytes[15] & 0b111,
            }
        };
        let mut entries: Vec<_> = entries.as_chunks().0.iter().map(entry).collect();
        entries.sort();
        Self { saved_lines: saved_lines.to_vec(), entries }
    }
}
