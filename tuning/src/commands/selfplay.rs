use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;

use crate::arguments::{count, number_in};
use crate::data::file::GameWriter;
use crate::play::Rules;
use crate::play::player::load_evaluation;
use crate::play::quick::QuickGames;
use crate::play::selfplay::SelfPlay;
use crate::play::tablebase::TablebaseLabels;

/// Play games against itself and append them to a file
#[derive(Args)]
pub struct Arguments {
    /// The net that plays, or `tables` for the piece-square tables
    net: PathBuf,
    /// The game file to append to
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Games to play
    #[arg(long, default_value_t = 1000, value_parser = count)]
    games: usize,
    /// Stop after this long, even with games left to play
    #[arg(long, value_parser = number_in(0.0..=1e9))]
    seconds: Option<f64>,
    /// Chooses the openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    quick: QuickGames,
    #[command(flatten)]
    labels: TablebaseLabels,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let self_play = SelfPlay {
            evaluation: &load_evaluation(&self.net)?,
            rules: &self.rules,
            quick: &self.quick,
            labels: &self.labels,
            games: self.games,
            deadline: self.seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds)),
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..)),
        };
        let counts = self_play.run(&GameWriter::append_to(&self.output)?)?;
        writeln!(stdout(), "{counts}, seed {}", self_play.seed)?;
        Ok(())
    }
}
