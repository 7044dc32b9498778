//! Compares nets by their loss on the same games.

use std::ops::Range;

use rayon::prelude::*;

use super::kernel;
use super::model::Model;
use super::sample::{Sample, UNIT_WEIGHT, sigmoid};

/// The factors on a net's scores among which its best is sought.
const SCALES: Range<f32> = 0.25..4.0;
const SCALE_STEPS: usize = 25;

/// The samples of each game.
pub struct ValidationSet {
    games: Vec<Vec<Sample>>,
}

/// How well one net predicts a validation set.
pub struct Fit {
    /// The factor on the net's scores that suits the targets best. It says nothing of the net's
    /// judgement, but would otherwise hide it.
    pub scale: f32,
    /// The mean loss at that scale.
    pub loss: f64,
    game_losses: Vec<f64>,
}

impl ValidationSet {
    /// The samples that `keep` accepts, all with the same weight, or none if there are none.
    pub fn new(games: &[Vec<Sample>], keep: impl Fn(&Sample) -> bool) -> Option<Self> {
        let kept = |game: &Vec<Sample>| -> Vec<Sample> {
            let samples = game.iter().filter(|sample| keep(sample));
            samples.map(|&sample| Sample { weight: UNIT_WEIGHT, ..sample }).collect()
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
        let game_losses = |scale: f32| -> Vec<f64> {
            let game_loss = |(game, logits): (&Vec<Sample>, &Vec<f32>)| {
                let predictions = logits.iter().map(|logit| sigmoid(scale * logit));
                let losses = game.iter().zip(predictions).map(|(sample, p)| sample.loss(p).0);
                losses.map(f64::from).sum()
            };
            self.games.par_iter().zip(&logits).map(game_loss).collect()
        };
        let scale = minimise(|scale| game_losses(scale).iter().sum());
        let game_losses = game_losses(scale);
        Fit { scale, loss: game_losses.iter().sum::<f64>() / self.samples() as f64, game_losses }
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

/// Ternary search.
fn minimise(loss: impl Fn(f32) -> f64) -> f32 {
    let Range { mut start, mut end } = SCALES;
    for _ in 0..SCALE_STEPS {
        let third = (end - start) / 3.0;
        if loss(start + third) < loss(end - third) {
            end -= third;
        } else {
            start += third;
        }
    }
    start.midpoint(end)
}
