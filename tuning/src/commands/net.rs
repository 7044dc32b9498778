use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use rookery::internals::eval::Evaluation;

use crate::arguments::number_in;
use crate::generations::cost::Cost;
use crate::generations::{Plan, Run};
use crate::play::player::load_evaluation;

/// Run the whole loop: play, train, test the candidate, drop old games
#[derive(Args)]
pub struct Arguments {
    /// How long to run; the next run finishes a generation that this cuts short
    #[arg(long, value_parser = number_in(0.0..=100_000.0))]
    hours: f64,
    /// The run's folder; a run that is already there is continued
    #[arg(long, value_name = "FOLDER")]
    dir: PathBuf,
    /// Stop early, after this generation
    #[arg(long, value_name = "GENERATION")]
    until: Option<u32>,
    /// Start a new run from this net [default: the engine's own]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Start a new run from the piece-square tables
    #[arg(long, conflicts_with = "from")]
    from_tables: bool,
    /// Seeds a new run [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    plan: Plan,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let deadline = Instant::now() + Duration::from_secs_f64(self.hours * 3600.0);
        let start = match &self.from {
            Some(path) => load_evaluation(path)?,
            None if self.from_tables => Evaluation::Tables,
            None => Evaluation::embedded()?,
        };
        let cost = match (&self.from, &start) {
            (_, Evaluation::Tables) => 0.0,
            (Some(path), _) => Cost::core_seconds_of_file(path)?,
            (None, Evaluation::Network(net)) => Cost::core_seconds_if_shipped(&net.to_bytes()),
        };
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut run = Run::open(&self.dir, &self.plan, &start, cost, seed)?;
        while Instant::now() < deadline && self.until.is_none_or(|last| run.generation() < last) {
            let Some(line) = run.advance(deadline)? else { break };
            writeln!(stdout(), "{line}")?;
        }
        Ok(())
    }
}
