//! Game files: a plain sequence of checksummed frames, one a game.
//!
//! A file has no header or index, so files can be joined with `cat`, a reader can start
//! anywhere, and a frame that a kill cut short costs only its own game.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;

use super::record::GameRecord;

pub const EXTENSION: &str = "games";
const MAGIC: [u8; 4] = *b"RKGM";
const VERSION: u32 = 1;
/// Magic, checksum of all that follows it, version, length of the record.
const HEADER_BYTES: usize = 16;
const CHECKED_FROM: usize = 8;
const BLOCK_BYTES: u64 = 1 << 19;

pub fn frame(game: &GameRecord) -> Vec<u8> {
    let record = game.to_bytes();
    let length = record.len() as u32;
    let mut frame = [MAGIC, [0; 4], VERSION.to_le_bytes(), length.to_le_bytes()].concat();
    frame.extend(record);
    let checksum = crc32fast::hash(&frame[CHECKED_FROM..]);
    frame[MAGIC.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    frame
}

/// Appends games to a file from any number of threads.
pub struct GameWriter {
    path: PathBuf,
    file: Mutex<File>,
}

impl GameWriter {
    pub fn append_to(path: &Path) -> Result<Self> {
        if path.exists() {
            checked_blocks(path)?;
            // An archive can hold frames too, and must not grow.
            let is_named_so = path.extension().is_some_and(|extension| extension == EXTENSION);
            ensure!(is_named_so || begins_as_game_file(path)?, not_a_game_file(path));
        }
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(file) })
    }

    pub fn write(&self, game: &GameRecord) -> Result<()> {
        let frame = frame(game);
        let written = self.file.lock().write_all(&frame);
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// A stretch of a game file. It owns the games whose frames begin within it.
#[derive(Clone, Debug)]
pub struct Block {
    path: PathBuf,
    bytes: Range<u64>,
}

/// A game that was read back. Its checksum names it wherever the file is copied.
pub struct StoredGame {
    pub record: GameRecord,
    pub checksum: u32,
}

/// Cuts game files, and the `*.games` files of folders, into blocks.
pub fn blocks(sources: &[PathBuf]) -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for source in sources {
        let paths = if source.is_dir() { files_in(source)? } else { vec![source.clone()] };
        for path in paths {
            blocks.extend(checked_blocks(&path)?);
        }
    }
    Ok(blocks)
}

/// The game files of a folder, in the order of their names.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    Ok(paths)
}

/// The blocks of a file that begins as a game file or, its start being damaged, has a sound game.
fn checked_blocks(path: &Path) -> Result<Vec<Block>> {
    let length = path.metadata().with_context(|| format!("cannot read {}", path.display()))?.len();
    let block =
        |start| Block { path: path.to_owned(), bytes: start..length.min(start + BLOCK_BYTES) };
    let blocks: Vec<_> = (0..length).step_by(BLOCK_BYTES as usize).map(block).collect();
    if begins_as_game_file(path)? {
        return Ok(blocks);
    }
    for block in &blocks {
        if !block.games()?.is_empty() {
            return Ok(blocks);
        }
    }
    bail!(not_a_game_file(path))
}

fn begins_as_game_file(path: &Path) -> Result<bool> {
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(BLOCK_BYTES).read_to_end(&mut head))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(begins_with_frame(&head))
}

/// By the magic, or as much of it as was written; if that is damaged, by the checksum.
pub fn begins_with_frame(head: &[u8]) -> bool {
    head.iter().zip(MAGIC).all(|(&found, wanted)| found == wanted)
        || head.len() >= HEADER_BYTES && {
            let [_, checksum, _, length] = header_words(head);
            let checked = head.get(CHECKED_FROM..HEADER_BYTES + length as usize);
            checked.map(crc32fast::hash) == Some(checksum)
        }
}

fn header_words(frame: &[u8]) -> [u32; 4] {
    bytemuck::pod_read_unaligned::<[u32; 4]>(&frame[..HEADER_BYTES]).map(u32::from_le)
}

fn not_a_game_file(path: &Path) -> String {
    format!("{} is not a Rookery game file", path.display())
}

impl Block {
    pub fn size(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    /// The block's games, without any that are damaged.
    pub fn games(&self) -> Result<Vec<StoredGame>> {
        self.read().with_context(|| format!("cannot read {}", self.path.display()))
    }

    fn read(&self) -> Result<Vec<StoredGame>> {
        let mut file = File::open(&self.path)?;
        let available = file.metadata()?.len().saturating_sub(self.bytes.start) as usize;
        file.seek(SeekFrom::Start(self.bytes.start))?;
        let mut bytes = Vec::with_capacity(2 * BLOCK_BYTES as usize);
        (&file).take(self.size() + HEADER_BYTES as u64).read_to_end(&mut bytes)?;

        let mut games = Vec::new();
        let mut next = 0;
        while next < self.size() as usize && next + HEADER_BYTES <= bytes.len() {
            let start = next;
            next += 1;
            if !bytes[start..].starts_with(&MAGIC) {
                continue;
            }
            let [_, checksum, version, length] = header_words(&bytes[start..]);
            let end = start + HEADER_BYTES + length as usize;
            if end > available {
                continue;
            }
            (&file).take(end.saturating_sub(bytes.len()) as u64).read_to_end(&mut bytes)?;
            if bytes.get(start + CHECKED_FROM..end).map(crc32fast::hash) != Some(checksum) {
                continue;
            }
            ensure!(version == VERSION, "its format {version} needs a newer rookery-tuning");
            let record = GameRecord::from_bytes(&bytes[start + HEADER_BYTES..end])?;
            games.push(StoredGame { record, checksum });
            next = end;
        }
        Ok(games)
    }
}
