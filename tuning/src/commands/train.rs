mod checkpoint;

use std::io::{Write, stdout};
use std::path::{Component, Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use self::checkpoint::{Checkpoint, Command};
use crate::arguments::number_in;
use crate::data::file;
use crate::files;
use crate::trainer::growth::Growth;
use crate::trainer::model::Model;
use crate::trainer::targets::Targets;
use crate::trainer::{Recipe, Training};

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

impl Arguments {
    pub fn run(self) -> Result<()> {
        // A resumed run does not read `--from`.
        let from = self.from.as_ref().filter(|_| !self.resume);
        files::NET.claim(&self.output, &self.data)?;
        let mut checkpoint = Checkpoint::claim(&self.output, &self.data, self.command())?;
        let start = match from {
            Some(path) => Some(Model::load(path)?),
            None => self.resume.then(|| checkpoint.resume()).transpose()?,
        };
        let mut model = self.growth.apply(start.as_ref(), self.seed)?;
        if !self.resume {
            // A mistyped name must stop the command before it touches the last run's files.
            file::blocks(&self.data)?;
            if let Some(from) = from {
                files::NET.keep_if_replaced(from, &self.output)?;
                files::WEIGHTS
                    .keep_if_replaced(from, &self.output.with_added_extension("weights"))?;
            }
            checkpoint.supersede_finished()?;
        }
        let training = Training {
            recipe: &self.recipe,
            sources: &self.data,
            seed: self.seed,
            resume_from: checkpoint.progress(),
            reports: self.checkpoints,
        };
        if training.resume_from < 1.0 {
            let started = Instant::now();
            let last = training.run(&mut model, |model, report| {
                writeln!(stdout(), "{:3.0}%: {report}", 100.0 * report.progress)?;
                checkpoint.save(model, report)
            })?;
            let speed = last.samples as f64 / started.elapsed().as_secs_f64();
            writeln!(stdout(), "{} samples, {:.2}M a second", last.samples, speed / 1e6)?;
        }
        files::write(&self.output, &model.quantised()?.to_bytes())
    }

    /// All that says which net is meant. `--memory`, `--checkpoints` and `--threads` only suit the
    /// run to a machine, so they may change.
    fn command(&self) -> Command {
        let Growth { width, buckets, king_buckets, handcrafted_units, head } = self.growth;
        let Recipe {
            rate,
            square_pace,
            epochs,
            batch,
            weight_decay,
            shared_error,
            memory: _,
            targets,
        } = &self.recipe;
        let Targets {
            lambda,
            blend,
            game_weight,
            min_depth,
            depth_weight,
            inner_scale,
            ending_weight,
        } = targets;
        let or_unset = |value: Option<String>| value.unwrap_or_else(|| "not given".to_owned());
        let size = |size: Option<usize>| or_unset(size.map(|size| size.to_string()));
        let data: Vec<_> = self.data.iter().map(|path| plain_name(path)).collect();
        let settings = [
            ("the data", data.join(" ")),
            ("--from", or_unset(self.from.as_deref().map(plain_name))),
            ("--seed", self.seed.to_string()),
            ("--width", size(width)),
            ("--buckets", size(buckets)),
            ("--king-buckets", size(king_buckets)),
            ("--handcrafted-units", size(handcrafted_units)),
            ("--head", size(head)),
            ("--rate", rate.to_string()),
            ("--square-pace", square_pace.to_string()),
            ("--epochs", epochs.to_string()),
            ("--batch", batch.to_string()),
            ("--weight-decay", weight_decay.to_string()),
            ("--shared-error", shared_error.to_string()),
            ("--lambda", lambda.to_string()),
            ("--blend", blend.to_string()),
            ("--game-weight", game_weight.to_string()),
            ("--min-depth", min_depth.to_string()),
            ("--depth-weight", depth_weight.to_string()),
            ("--inner-scale", inner_scale.to_string()),
            ("--ending-weight", ending_weight.to_string()),
        ];
        settings.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// Without `./` or a last `/`. It stays relative, so that a run can move with its folder.
fn plain_name(path: &Path) -> String {
    let parts = path.components().filter(|&part| part != Component::CurDir);
    parts.collect::<PathBuf>().display().to_string()
}
