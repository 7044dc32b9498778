//! The `Debug Log File`: both directions, each line with its time.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::sys::whole_file;

pub const RECEIVED: &str = ">>";
pub const SENT: &str = "<<";

pub struct Log {
    pub path: PathBuf,
    file: File,
}

impl Log {
    /// Goes on at the end of an earlier log. Lines added to any other file would spoil it.
    pub fn open(path: &Path) -> io::Result<Self> {
        whole_file::refuse_foreign(path, "a Rookery log", |head| {
            head.split(|&byte| byte == b'\n').any(is_entry)
        })?;
        Ok(Self {
            path: path.to_owned(),
            file: File::options().create(true).append(true).open(path)?,
        })
    }

    pub fn record(&mut self, direction: &str, text: &str) -> io::Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let seconds = now.as_secs();
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let time = format!("{hour:02}:{minute:02}:{second:02}.{:03}", now.subsec_millis());
        let stamped: String =
            text.lines().map(|line| format!("{time} {direction} {line}\n")).collect();
        self.file.write_all(stamped.as_bytes())
    }
}

/// Whether the line starts with a time and a direction.
fn is_entry(line: &[u8]) -> bool {
    matches!(line, [_, _, b':', _, _, b':', _, _, b'.', _, _, _, b' ', rest @ ..]
        if [RECEIVED, SENT].iter().any(|direction| rest.starts_with(direction.as_bytes())))
}
