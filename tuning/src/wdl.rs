//! Fits the engine's model of winning chances to the results of games, by maximum likelihood.

use std::collections::BTreeMap;

use anyhow::Result;
use rookery::internals::eval::wdl::{self, Model};

use crate::data::record::GameRecord;

/// Scores beyond this say little about the shape of the curve, and much about its rare failures.
const MAX_SCORE: i32 = 600;
const FIRST_STEP: f64 = 32.0;
const LAST_STEP: f64 = 0.1;

/// By score and material: how often the side to move lost, drew and won.
#[derive(Default)]
pub struct Outcomes(BTreeMap<(i32, usize), [u32; 3]>);

impl Outcomes {
    pub fn add_game(&mut self, game: &GameRecord) -> Result<()> {
        for turn in game.turns()? {
            if let Some(score) = turn.score.map(i32::from).filter(|score| score.abs() <= MAX_SCORE)
            {
                let half_points = 2.0 * turn.for_mover(game.result.for_white());
                self.add(score, wdl::material(&turn.position), half_points as usize);
            }
        }
        Ok(())
    }

    fn add(&mut self, score: i32, material: usize, half_points: usize) {
        self.0.entry((score, material)).or_default()[half_points] += 1;
    }

    pub fn positions(&self) -> u64 {
        self.0.values().flatten().map(|&count| u64::from(count)).sum()
    }

    /// The mean negative logarithm of the chance that `model` gave to what happened.
    pub fn loss(&self, model: &Model) -> f64 {
        let of_bin = |(&(score, material), counts): (&(i32, usize), &[u32; 3])| -> f64 {
            let [loss, win] = [-score, score].map(|score| model.win_chance(score, material));
            let chances = [loss, 1.0 - loss - win, win].into_iter().zip(counts);
            chances.map(|(chance, &count)| -f64::from(count) * chance.max(1e-12).ln()).sum()
        };
        self.0.iter().map(of_bin).sum::<f64>() / self.positions() as f64
    }

    /// Moves one number at a time, by ever smaller steps, for as long as that helps.
    pub fn fit(&self) -> Model {
        let model = |[a, b, c, d]: [f64; 4]| Model { even_odds: [a, b], spread: [c, d] };
        let (mut best, mut step) = ([100.0; 4], FIRST_STEP);
        let mut least_loss = self.loss(&model(best));
        while step >= LAST_STEP {
            let before = least_loss;
            for (index, change) in (0..best.len()).flat_map(|index| [(index, step), (index, -step)])
            {
                let mut trial = best;
                trial[index] = (trial[index] + change).clamp(10.0, 2.0 * f64::from(MAX_SCORE));
                let loss = self.loss(&model(trial));
                if loss < least_loss {
                    (best, least_loss) = (trial, loss);
                }
            }
            if least_loss == before {
                step /= 2.0;
            }
        }
        model(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_model_that_made_the_results() {
        let truth = Model { even_odds: [220.0, 130.0], spread: [50.0, 90.0] };
        let (mut outcomes, mut rng) = (Outcomes::default(), fastrand::Rng::with_seed(1));
        for _ in 0..200_000 {
            let (score, material, luck) = (10 * rng.i32(-50..=50), 6 * rng.usize(..=13), rng.f64());
            let (wins, loses) = (
                luck < truth.win_chance(score, material),
                1.0 - luck < truth.win_chance(-score, material),
            );
            outcomes.add(score, material, 1 + usize::from(wins) - usize::from(loses));
        }
        let fitted = outcomes.fit();
        let numbers = |model: Model| [model.even_odds, model.spread].concat();
        assert!(
            numbers(fitted).iter().zip(numbers(truth)).all(|(a, b)| (a - b).abs() < 4.0),
            "{fitted:?}"
        );
    }
}
