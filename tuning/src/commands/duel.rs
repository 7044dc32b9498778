use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::arguments::count;
use crate::data::file::GameWriter;
use crate::play::Rules;
use crate::play::duel::Duel;
use crate::play::player::load_evaluation;

/// Measure one net against another at fixed nodes
#[derive(Args)]
pub struct Arguments {
    /// A net, or `tables` for the piece-square tables
    challenger: PathBuf,
    /// A net, or `tables`
    baseline: PathBuf,
    /// Games to play, rounded up to whole pairs
    #[arg(long, default_value_t = 400, value_parser = count)]
    games: usize,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also append the games to this file, as training data
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let duel = Duel {
            challenger: &load_evaluation(&self.challenger)?,
            baseline: &load_evaluation(&self.baseline)?,
            rules: &self.rules,
            pairs: self.games.div_ceil(2),
            seed: self.seed,
        };
        let writer = self.output.as_deref().map(GameWriter::append_to).transpose()?;
        let outcome = duel.run(writer.as_ref())?;
        writeln!(stdout(), "{outcome}, pentanomial {:?}", outcome.pairs)?;
        Ok(())
    }
}
