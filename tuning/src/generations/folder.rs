//! The files of a run. `state.json` is written last and says which of the others count, so a
//! kill at any moment leaves a run that can go on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::data::file;
use crate::files::{self, Versioned};
use crate::trainer::Report;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct State {
    pub seed: u64,
    /// The last generation that was finished.
    pub generation: u32,
    /// The generation whose net plays.
    pub best: u32,
    pub core_seconds: f64,
    /// The losses of each generation.
    pub history: Vec<Report>,
}

impl Versioned for State {
    const VERSION: u32 = 1;
}

pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Creates the folder if need be, and keeps other runs out of it.
    pub fn open(path: &Path) -> Result<Self> {
        let lock = ["games", "nets"]
            .into_iter()
            .try_for_each(|name| fs::create_dir_all(path.join(name)))
            .and_then(|()| File::create(path.join("lock")))
            .with_context(|| format!("cannot write to {}", path.display()))?;
        lock.try_lock().with_context(|| format!("another run is using {}", path.display()))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn games(&self, generation: u32) -> PathBuf {
        self.path.join(format!("games/{generation:05}.{}", file::EXTENSION))
    }

    pub fn net(&self, generation: u32) -> PathBuf {
        self.path.join(format!("nets/{generation:05}.nnue"))
    }

    pub fn weights(&self, generation: u32) -> PathBuf {
        self.path.join(format!("{generation:05}.weights"))
    }

    pub fn best_net(&self) -> PathBuf {
        self.path.join("best.nnue")
    }

    pub fn scratch(&self) -> PathBuf {
        self.path.join("scratch")
    }

    pub fn plot(&self) -> PathBuf {
        self.path.join("loss.svg")
    }

    pub fn state(&self) -> PathBuf {
        self.path.join("state.json")
    }

    /// Removes the float weights before `generation`, and the games before `oldest_games`.
    pub fn drop_old_files(&self, generation: u32, oldest_games: u32) -> Result<()> {
        let weights = (0..generation).map(|old| self.weights(old));
        let old_files = weights.chain((0..oldest_games).map(|old| self.games(old)));
        old_files.filter(|path| path.exists()).try_for_each(|path| files::remove(&path))
    }
}
