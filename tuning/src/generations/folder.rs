//! The files of a run. `state.json` is written last and says which of the others count, so a
//! kill at any moment leaves a run that can go on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::cost::{COST, Cost};
use crate::data::file;
use crate::files::{self, Kind, Versioned};
use crate::trainer::Report;

const STATE: &str = "state.json";
const BEST_NET: &str = "best.nnue";
const SCRATCH: Kind = Kind { name: "a Rookery game file", recognises: file::begins_with_frame };

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct State {
    pub seed: u64,
    /// The last generation that was finished.
    pub generation: u32,
    /// The generation whose net plays.
    pub best: u32,
    pub core_seconds: f64,
    /// The part of `core_seconds` that went on the next generation, which no net has learnt from.
    #[serde(default)]
    pub unfinished_core_seconds: f64,
    /// What the net that the run started from had cost.
    #[serde(default)]
    pub earlier_core_seconds: f64,
    /// The losses of each generation.
    pub history: Vec<Report>,
}

impl State {
    pub fn spend(&mut self, core_seconds: f64) {
        self.core_seconds += core_seconds;
        self.unfinished_core_seconds += core_seconds;
    }

    /// What the finished generations have cost, with the net that the run started from.
    pub fn finished_core_seconds(&self) -> f64 {
        self.earlier_core_seconds + self.core_seconds - self.unfinished_core_seconds
    }
}

impl Versioned for State {
    const VERSION: u32 = 1;
}

pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Creates the folder if need be, and keeps other runs out of it. Refuses one in which the run
    /// would replace files that are not its own.
    pub fn open(path: &Path) -> Result<Self> {
        refuse_run_without_state(path)?;
        let mut lock_file = File::options();
        lock_file.append(true).create(true);
        let lock = ["games", "nets"]
            .into_iter()
            .try_for_each(|name| fs::create_dir_all(path.join(name)))
            .and_then(|()| lock_file.open(path.join("lock")))
            .with_context(|| format!("cannot write to {}", path.display()))?;
        lock.try_lock().with_context(|| format!("another run is using {}", path.display()))?;
        let folder = Self { path: path.to_owned(), _lock: lock };
        files::NET.claim(&folder.best_net(), &[])?;
        COST.claim(&Cost::path_beside(&folder.best_net()), &[])?;
        files::PLOT.claim(&folder.plot(), &[])?;
        if !folder.state().exists() {
            files::NET.claim(&folder.net(0), &[])?;
            files::WEIGHTS.claim(&folder.weights(0), &[])?;
            SCRATCH.claim(&folder.scratch(), &[])?;
        }
        Ok(folder)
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
        self.path.join(BEST_NET)
    }

    pub fn scratch(&self) -> PathBuf {
        self.path.join("scratch")
    }

    pub fn plot(&self) -> PathBuf {
        self.path.join("loss.svg")
    }

    pub fn state(&self) -> PathBuf {
        self.path.join(STATE)
    }

    /// Removes the float weights before `generation`, and the games before `oldest_games`.
    pub fn drop_old_files(&self, generation: u32, oldest_games: u32) -> Result<()> {
        let weights = (0..generation).map(|old| self.weights(old));
        let old_files = weights.chain((0..oldest_games).map(|old| self.games(old)));
        old_files.filter(|path| path.exists()).try_for_each(|path| files::remove(&path))
    }
}

/// A new run would write over the old one's nets. Generation 0 alone is no sign of an old run,
/// since a kill can leave it before the first state is written.
fn refuse_run_without_state(folder: &Path) -> Result<()> {
    let is_of_a_run = |path: &PathBuf| {
        let generation = path.file_stem().and_then(|stem| stem.to_str()?.parse::<u32>().ok());
        let is_net = path.extension().is_some_and(|kind| kind == "nnue" || kind == "weights");
        path.ends_with(BEST_NET) || is_net && generation.is_some_and(|number| number > 0)
    };
    let entries = [folder.to_owned(), folder.join("nets")].into_iter().flat_map(fs::read_dir);
    let found = entries.flatten().flatten().map(|entry| entry.path()).filter(is_of_a_run).max();
    if let Some(found) = found.filter(|_| !folder.join(STATE).exists()) {
        bail!(
            "{} has no {STATE}, but holds {}; restore {STATE}, or go on in a new --dir with --from",
            folder.display(),
            found.display(),
        );
    }
    Ok(())
}
