//! Runs a program in a copy of `files/`. The tuning tool's release tests use this too.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::{FILES, PROGRAM};

pub struct Workplace(TempDir);

impl Workplace {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy_folder(Path::new(FILES), folder.path());
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The output of a command that must succeed. Double quotes group words, as in a shell.
    /// Standard input holds a game, for the commands that read `-`.
    pub fn run(&self, arguments: &str) -> String {
        let mut command = Command::new(PROGRAM);
        for (index, part) in arguments.split('"').enumerate() {
            if index % 2 == 0 {
                command.args(part.split_whitespace());
            } else {
                command.arg(part);
            }
        }
        let input = File::open(self.path("scored.pgn")).unwrap();
        let output = command.current_dir(self.0.path()).stdin(input).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments}: {message}");
        String::from_utf8(output.stdout).unwrap()
    }
}

/// The lines of a list in `interface/`, without blanks and comments.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}
