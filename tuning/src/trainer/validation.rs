//! Compares nets by their loss on the same games.

use rayon::prelude::*;

use super::calibration::Calibration;
use super::kernel;
use super::model::Model;
use super::sample::{Sample, UNIT_WEIGHT};

/// The samples of each game.
pub struct ValidationSet {
    games: Vec<Vec<Sample>>,
}

/// How well one net predicts a validation set.
pub struct Fit {
    /// It says nothing of the net's judgement, but would otherwise hide it.
    pub calibration: Calibration,
    /// The weighted mean loss after calibration.
    pub loss: f64,
    game_losses: Vec<f64>,
}

impl ValidationSet {
    /// The samples that `keep` accepts and that have a weight, or none if there are none.
    pub fn new(games: &[Vec<Sample>], keep: impl Fn(&Sample) -> bool) -> Option<Self> {
        let kept = |game: &Vec<Sample>| -> Vec<Sample> {
            game.iter().filter(|sample| sample.weight > 0 && keep(sample)).copied().collect()
        };
        let games: Vec<_> = games.iter().map(kept).filter(|game| !game.is_empty()).collect();
        (!games.is_empty()).then_some(Self { games })
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn samples(&self) -> usize {
        self.games.iter().map(Vec::len).sum()
    }

    pub fn fit(&self, model: &Model) -> Fit {
        let logits: Vec<_> =
            self.games.par_iter().map(|game| kernel::logits(model, game)).collect();
        let calibration = Calibration::fit(&self.games, &logits);
        let game_loss = |(game, logits): (&Vec<Sample>, &Vec<f32>)| {
            let predictions = logits.iter().map(|&logit| calibration.predict(logit));
            game.iter().zip(predictions).map(|(sample, p)| f64::from(sample.loss(p).0)).sum()
        };
        let game_losses: Vec<f64> = self.games.par_iter().zip(&logits).map(game_loss).collect();
        let weight: f64 = self.games.iter().flatten().map(|sample| f64::from(sample.weight)).sum();
        let loss = game_losses.iter().sum::<f64>() * f64::from(UNIT_WEIGHT) / weight;
        Fit { calibration, loss, game_losses }
    }
}

impl Fit {
    /// The change of loss from `baseline` and half the width of its 95% interval, as shares of
    /// the baseline's loss. The games are the independent trials, since their samples are not.
    pub fn change_from(&self, baseline: &Self) -> (f64, f64) {
        let pairs = self.game_losses.iter().zip(&baseline.game_losses);
        let changes: Vec<f64> = pairs.map(|(new, old)| new - old).collect();
        let sum: f64 = changes.iter().sum();
        let mean = sum / changes.len() as f64;
        let deviation = changes.iter().map(|change| (change - mean).powi(2)).sum::<f64>().sqrt();
        let total = baseline.game_losses.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        (sum / total, 1.96 * deviation / total)
    }
}
