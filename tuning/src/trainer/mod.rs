//! The CPU trainer.

pub mod calibration;
pub mod features;
pub mod growth;
pub mod kernel;
mod layers;
pub mod model;
pub mod optimiser;
pub mod plot;
mod recipe;
pub mod sample;
pub mod shuffle;
pub mod targets;
pub mod trees;
pub mod validation;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::model::Model;
use self::optimiser::Optimiser;
pub use self::recipe::Recipe;
use self::sample::Sample;
use self::shuffle::Shuffler;
use crate::progress;

/// Mean losses at one point of a run.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Report {
    /// The share of the run that is done.
    pub progress: f64,
    /// Samples learnt from so far.
    pub samples: u64,
    /// On the training samples since the last report.
    pub training: f64,
    /// On all held-out samples, weighted like the training samples.
    pub held_out: f64,
    /// On the held-out played positions alone, without their weight.
    pub held_out_played: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { training, held_out, held_out_played, .. } = self;
        write!(f, "loss {training:.6}, held out {held_out:.6} (played {held_out_played:.6})")
    }
}

pub struct Training<'a> {
    pub recipe: &'a Recipe,
    /// Game files, or folders of them.
    pub sources: &'a [PathBuf],
    pub seed: u64,
    /// The share of the run that an earlier process has done.
    pub resume_from: f64,
    /// How many times the run reports, at even intervals.
    pub reports: u32,
}

impl Training<'_> {
    /// Trains `model`, and returns the last of the reports that `on_report` saw.
    pub fn run(
        &self,
        model: &mut Model,
        mut on_report: impl FnMut(&Model, Report) -> Result<()>,
    ) -> Result<Report> {
        const BAR_STEPS: f64 = 1000.0;
        let bar = progress::bar("training", BAR_STEPS as u64);
        let mut shuffler = Shuffler::new(self.sources, self.recipe, Rng::with_seed(self.seed))?;
        shuffler.skip_to(self.resume_from);
        let &Recipe { weight_decay, square_pace, shared_error, .. } = self.recipe;
        let mut optimiser =
            Optimiser::new(model.shape, weight_decay, square_pace).with_shared_error(shared_error);
        let interval = |progress: f64| (progress * f64::from(self.reports)) as u32;
        let mut last = Report { progress: self.resume_from, ..Report::default() };
        let (mut samples, mut loss) = (0, 0.0);
        let mut report = |model: &Model, held_out: &[Sample], last: Report, now: Report| {
            let played = held_out.iter().filter(|sample| sample.played);
            let played: Vec<_> =
                played.map(|&sample| Sample { weight: sample::UNIT_WEIGHT, ..sample }).collect();
            let report = Report {
                training: now.training / (now.samples - last.samples).max(1) as f64,
                held_out: mean_loss(model, held_out),
                held_out_played: mean_loss(model, &played),
                ..now
            };
            bar.suspend(|| on_report(model, report)).map(|()| report)
        };

        while let Some(span) = shuffler.refill()? {
            let batches = shuffler.samples.chunks(self.recipe.batch);
            let step = (span.end - span.start) / batches.len() as f64;
            for (index, batch) in batches.enumerate() {
                let progress = span.start + step * index as f64;
                if interval(progress) > interval(last.progress) && samples > last.samples {
                    let now = Report { progress, samples, training: loss, ..last };
                    last = report(model, &shuffler.held_out, last, now)?;
                    loss = 0.0;
                    bar.set_message(format!("held-out loss {:.6}", last.held_out));
                }
                loss += optimiser.step(model, batch, self.recipe.rate * (1.0 - progress as f32));
                samples += batch.len() as u64;
                bar.set_position((progress * BAR_STEPS) as u64);
            }
        }
        ensure!(samples > 0 || self.resume_from > 0.0, "the data has no positions to learn from");
        let now = Report { progress: 1.0, samples, training: loss, ..last };
        report(model, &shuffler.held_out, last, now)
    }
}

/// Zero if there are no samples.
fn mean_loss(model: &Model, samples: &[Sample]) -> f64 {
    let total: f64 = samples.par_chunks(4096).map(|chunk| kernel::loss(model, chunk)).sum();
    total / samples.len().max(1) as f64
}
