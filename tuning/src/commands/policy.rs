use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use rookery::internals::eval::Evaluation;
use rookery::internals::search::policy::POLICY;

use crate::arguments::{count, number_in};
use crate::files::{self, Kind};
use crate::play::Rules;
use crate::policy::{Metrics, gather, train};

/// One game in this many is held out.
const HELD_OUT_ONE_IN: usize = 10;
const POLICY_WEIGHTS: Kind =
    Kind { name: "a policy's weights", recognises: |head| head.starts_with(b"RookeryPrior") };

/// Train the move policy, which orders quiet moves, on self-play with the embedded net
#[derive(Args)]
pub struct Arguments {
    /// Where to write the weights; the engine embeds src/search/ordering/policy/weights.bin
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Games to take samples from
    #[arg(long, default_value_t = 400, value_parser = number_in(2..=100_000usize))]
    games: usize,
    /// Nodes after which a search starts no further iteration
    #[arg(long, default_value_t = 12_000, value_parser = count)]
    nodes: usize,
    /// Passes over the samples
    #[arg(long, default_value_t = 3, value_parser = count)]
    epochs: usize,
    /// Chooses the openings and the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        POLICY_WEIGHTS.claim(&self.output, &[])?;
        let rules = Rules {
            nodes: self.nodes,
            inner_depth: 0,
            random_plies: 8,
            varied_plies: 0,
            books: Vec::new(),
            book_plies: 0,
            win_score: i32::MAX,
            chess960: 0.1,
            play_out: 0.0,
        };
        let mut games =
            gather(&Evaluation::embedded()?, &rules, self.games, self.seed)?.into_iter();
        let held_out: Vec<_> =
            games.by_ref().take(self.games.div_ceil(HELD_OUT_ONE_IN)).flatten().collect();
        let mut training: Vec<_> = games.flatten().collect();
        ensure!(
            !training.is_empty() && !held_out.is_empty(),
            "too few samples; raise --games or --nodes"
        );

        let policy = train(&mut training, self.epochs, self.seed);
        files::write(&self.output, &policy.to_bytes())?;
        let (embedded, trained) =
            (Metrics::of(&POLICY, &held_out), Metrics::of(&policy, &held_out));
        writeln!(stdout(), "{} lessons trained on, {} held out", training.len(), held_out.len())?;
        writeln!(stdout(), "embedded weights: {embedded}\ntrained weights: {trained}")?;
        Ok(())
    }
}
