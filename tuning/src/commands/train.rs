use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::arguments::number_in;
use crate::files::{self, Versioned};
use crate::trainer::growth::Growth;
use crate::trainer::model::Model;
use crate::trainer::plot::plot_losses;
use crate::trainer::{Recipe, Report, Training};

/// Train a net on game files
#[derive(Args)]
pub struct Arguments {
    /// Game files, or folders of *.games files
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The net to write; NET.weights, NET.json and NET.svg get the checkpoint and the plot
    #[arg(long, short, value_name = "NET")]
    output: PathBuf,
    /// Continue from this net, or from these float weights
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Go on from the last checkpoint of the same command
    #[arg(long)]
    resume: bool,
    /// Checkpoints in the run, evenly spaced
    #[arg(long, default_value_t = 10, value_parser = number_in(1..=10_000u32), value_name = "N")]
    checkpoints: u32,
    /// Chooses the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    growth: Growth,
    #[command(flatten)]
    recipe: Recipe,
}

/// What a checkpoint holds besides the weights.
#[derive(Default, Deserialize, Serialize)]
struct History {
    reports: Vec<Report>,
}

impl Versioned for History {
    const VERSION: u32 = 1;
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let [weights_path, history_path, plot_path] =
            ["weights", "json", "svg"].map(|extension| self.output.with_added_extension(extension));
        let (mut history, start) = if self.resume {
            ensure!(history_path.exists(), "{} has no checkpoint", self.output.display());
            (History::load(&history_path)?, Some(&weights_path))
        } else {
            (History::default(), self.from.as_ref())
        };
        let start = start.map(|path| Model::load(path)).transpose()?;
        let mut model = self.growth.apply(start.as_ref(), self.seed)?;
        let training = Training {
            recipe: &self.recipe,
            sources: &self.data,
            seed: self.seed,
            resume_from: history.reports.last().map_or(0.0, |report| report.progress),
            reports: self.checkpoints,
        };
        if training.resume_from < 1.0 {
            let started = Instant::now();
            let last = training.run(&mut model, |model, report| {
                writeln!(stdout(), "{:3.0}%: {report}", 100.0 * report.progress)?;
                history.reports.push(report);
                files::write(&weights_path, &model.to_bytes())?;
                history.save(&history_path)?;
                plot_losses(&plot_path, &history.reports, "checkpoint")
            })?;
            let speed = last.samples as f64 / started.elapsed().as_secs_f64();
            writeln!(stdout(), "{} samples, {:.2}M a second", last.samples, speed / 1e6)?;
        }
        files::write(&self.output, &model.quantised()?.to_bytes())
    }
}
