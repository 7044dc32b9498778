use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::arguments::count;
use crate::files::{self, Kind};
use crate::orderer::{Accuracy, Examples, train};

const ORDERER: Kind =
    Kind { name: "an orderer's weights", recognises: |head| head.starts_with(b"RookeryOrderer") };

/// Train the move scorer of `rookery tree --ordering learned`
#[derive(Args)]
pub struct Arguments {
    /// Game files, or folders of them
    #[arg(required = true, value_name = "GAMES")]
    sources: Vec<PathBuf>,
    /// Where to write the weights; the engine embeds src/tree/ordering/learned.bin
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The most positions to train on, taken from the last games
    #[arg(long, default_value_t = 2_000_000, value_parser = count)]
    positions: usize,
    /// Passes over the positions
    #[arg(long, default_value_t = 3, value_parser = count)]
    epochs: usize,
    /// Chooses the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        ORDERER.claim(&self.output, &self.sources)?;
        let Examples { mut training, held_out } = Examples::read(&self.sources, self.positions)?;
        let orderer = train(&mut training, self.epochs, self.seed);
        files::write(&self.output, &orderer.to_bytes())?;
        writeln!(stdout(), "{} positions trained on, {} held out", training.len(), held_out.len())?;
        writeln!(stdout(), "learned orderer: {}", Accuracy::of_orderer(&orderer, &held_out))?;
        writeln!(stdout(), "exchanges alone: {}", Accuracy::of_exchanges(&held_out))?;
        Ok(())
    }
}
