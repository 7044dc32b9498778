use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::data::file;
use crate::trainer::model::Model;
use crate::trainer::sample::{SCORE_PER_LOGIT, Sample};
use crate::trainer::targets::{ENDING_MEN, Targets};
use crate::trainer::validation::ValidationSet;

/// Endings stand apart, since a few long ones would drown out the rest.
const PHASES: [RangeInclusive<usize>; 2] = [ENDING_MEN + 1..=32, 2..=ENDING_MEN];

/// Compare nets by their loss on games that none of them has learnt from
#[derive(Args)]
pub struct Arguments {
    /// Nets or float weights; the first is the baseline
    #[arg(required = true)]
    nets: Vec<PathBuf>,
    /// A game file, or a folder of *.games files; may be repeated
    #[arg(long, required = true, value_name = "GAMES")]
    on: Vec<PathBuf>,
    #[command(flatten)]
    targets: Targets,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let models = self.nets.iter().map(|path| Model::load(path)).collect::<Result<Vec<_>>>()?;
        let mut games = Vec::new();
        for block in file::blocks(&self.on)? {
            for game in block.games()? {
                self.targets.add_samples(&game.record, games.push_mut(Vec::new()))?;
            }
        }
        ensure!(
            games.iter().any(|game| !game.is_empty()),
            "the data has no positions to compare on"
        );

        for (kind, played) in [("played positions", true), ("inner nodes", false)] {
            for men in PHASES {
                let keep = |sample: &Sample| {
                    sample.played == played && men.contains(&sample.board.piece_count())
                };
                let Some(set) = ValidationSet::new(&games, keep) else { continue };
                let (samples, games, (least, most)) =
                    (set.samples(), set.games(), men.into_inner());
                writeln!(
                    stdout(),
                    "{samples} {kind} with {least} to {most} men, from {games} games"
                )?;
                self.print_losses(&set, &models)?;
            }
        }
        Ok(())
    }

    fn print_losses(&self, set: &ValidationSet, models: &[Model]) -> Result<()> {
        let fits: Vec<_> = models.iter().map(|model| set.fit(model)).collect();
        for (fit, path) in fits.iter().zip(&self.nets) {
            let (change, error) = fit.change_from(&fits[0]);
            let (loss, net) = (fit.loss, path.display());
            let (scale, tempo) = (fit.calibration.scale, fit.calibration.tempo * SCORE_PER_LOGIT);
            let (change, error) = (100.0 * change, 100.0 * error);
            writeln!(
                stdout(),
                "  {loss:.6} {change:+6.2}% ±{error:.2} at scale {scale:.3}, tempo {tempo:+5.1}  {net}"
            )?;
        }
        Ok(())
    }
}
