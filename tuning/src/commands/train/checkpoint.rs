//! The checkpoint beside a net, which belongs to the command that wrote it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files::{self, Kind, Versioned};
use crate::trainer::Report;
use crate::trainer::model::Model;
use crate::trainer::plot::plot_losses;

const HISTORY: Kind = Kind {
    name: "a training checkpoint",
    recognises: |head| {
        let text = String::from_utf8_lossy(head);
        text.starts_with('{')
            && ["\"reports\"", "\"held_out_played\""].iter().all(|key| text.contains(key))
    },
};

/// A command's settings, by name.
pub type Command = BTreeMap<String, String>;

/// What a checkpoint holds besides the weights.
#[derive(Deserialize, Serialize)]
struct History {
    reports: Vec<Report>,
    /// Empty in the checkpoints of version 0.1.0.
    #[serde(default)]
    command: Command,
    /// Whether another run has started since this one finished.
    #[serde(default)]
    superseded: bool,
}

impl Versioned for History {
    const VERSION: u32 = 1;
}

impl History {
    fn progress(&self) -> f64 {
        self.reports.last().map_or(0.0, |report| report.progress)
    }
}

pub struct Checkpoint {
    net: PathBuf,
    weights_path: PathBuf,
    history_path: PathBuf,
    plot_path: PathBuf,
    history: History,
}

impl Checkpoint {
    /// An empty checkpoint for `command`, if it may replace the files beside `net`.
    pub fn claim(net: &Path, inputs: &[PathBuf], command: Command) -> Result<Self> {
        let [weights_path, history_path, plot_path] =
            ["weights", "json", "svg"].map(|extension| net.with_added_extension(extension));
        files::WEIGHTS.claim(&weights_path, inputs)?;
        HISTORY.claim(&history_path, inputs)?;
        files::PLOT.claim(&plot_path, inputs)?;
        let history = History { reports: Vec::new(), command, superseded: false };
        Ok(Self { net: net.to_owned(), weights_path, history_path, plot_path, history })
    }

    pub fn progress(&self) -> f64 {
        self.history.progress()
    }

    /// Takes up the stored checkpoint, unless it is another run's.
    pub fn resume(&mut self) -> Result<Model> {
        let net = self.net.display();
        ensure!(self.history_path.exists(), "{net} has no checkpoint");
        let stored = History::load(&self.history_path)?;
        let differences: Vec<_> = (stored.command.iter())
            .filter(|&(name, value)| self.history.command.get(name) != Some(value))
            .map(|(name, value)| format!("{name} was {value}"))
            .collect();
        ensure!(
            differences.is_empty(),
            "the checkpoint of {net} belongs to another command, in which {}",
            differences.join(" and ")
        );
        ensure!(
            !stored.superseded,
            "the last run for {net} stopped before its first checkpoint; start it without --resume"
        );
        if stored.command.is_empty() {
            eprintln!(
                "warning: the checkpoint of {net} names no command; taking it for this one's"
            );
        }
        self.history.reports = stored.reports;
        Model::load(&self.weights_path)
    }

    /// Keeps a finished run from passing for a new one that dies early, even one of the same
    /// command on newer games. An unfinished run can be resumed until `save` replaces it.
    pub fn supersede_finished(&self) -> Result<()> {
        match History::load(&self.history_path) {
            Ok(stored) if stored.progress() >= 1.0 => {
                History { superseded: true, ..stored }.save(&self.history_path)
            }
            _ => Ok(()),
        }
    }

    pub fn save(&mut self, model: &Model, report: Report) -> Result<()> {
        // Otherwise a kill could leave these weights under another run's history.
        if self.history.reports.is_empty() && self.history_path.exists() {
            files::remove(&self.history_path)?;
        }
        self.history.reports.push(report);
        files::write(&self.weights_path, &model.to_bytes())?;
        self.history.save(&self.history_path)?;
        plot_losses(&self.plot_path, &self.history.reports, "checkpoint")
    }
}
