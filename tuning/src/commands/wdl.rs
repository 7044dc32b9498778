use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressIterator;
use rookery::internals::eval::wdl::FITTED;

use crate::data::file;
use crate::progress;
use crate::wdl::Outcomes;

/// Fit the model of winning chances, and so the centipawn scale, to games
#[derive(Args)]
pub struct Arguments {
    /// Game files, or folders of *.games files
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let blocks = file::blocks(&self.data)?;
        let (mut outcomes, mut games) = (Outcomes::default(), 0);
        for block in blocks.iter().progress_with(progress::bar("reading", blocks.len() as u64)) {
            for game in block.games()? {
                outcomes.add_game(&game.record)?;
                games += 1;
            }
        }
        ensure!(outcomes.positions() > 0, "the data has no scored positions");
        let model = outcomes.fit();
        let (positions, old, new) =
            (outcomes.positions(), outcomes.loss(&FITTED), outcomes.loss(&model));
        writeln!(
            stdout(),
            "{positions} positions of {games} games; loss {new:.4}, against {old:.4} now"
        )?;
        writeln!(stdout(), "For src/eval/wdl.rs:\npub const FITTED: Model = {model:.1?};")?;
        Ok(())
    }
}
