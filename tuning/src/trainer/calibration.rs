//! Calibration (Platt scaling): the scale and the tempo that suit a net's scores to their targets.

use rayon::prelude::*;

use super::sample::{Sample, sigmoid};

const NEWTON_STEPS: usize = 12;
/// Bounds make the loss flat in places, where a full step would overshoot.
pub(super) const MAX_STEP: f32 = 0.4;
/// Keeps a step finite when the scores are all alike.
const DAMPING: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    /// The factor on the scores.
    pub scale: f32,
    /// What is then added for the side to move, in logits.
    pub tempo: f32,
}

impl Calibration {
    /// The least loss for these samples, given a net's logit for each, by Gauss-Newton.
    pub fn fit(samples: &[Vec<Sample>], logits: &[Vec<f32>]) -> Self {
        let mut best = Self { scale: 1.0, tempo: 0.0 };
        for _ in 0..NEWTON_STEPS {
            let games = samples.par_iter().zip(logits);
            let sums: Vec<_> = games.map(|(game, logits)| best.sums(game, logits)).collect();
            let [by_scale, by_tempo, scale_scale, scale_tempo, tempo_tempo] =
                std::array::from_fn(|term| sums.iter().map(|game| game[term]).sum::<f64>());
            let (scale_scale, tempo_tempo) = (scale_scale + DAMPING, tempo_tempo + DAMPING);
            let determinant = scale_scale * tempo_tempo - scale_tempo * scale_tempo;
            let step =
                |numerator: f64| ((numerator / determinant) as f32).clamp(-MAX_STEP, MAX_STEP);
            best.scale -= step(by_scale * tempo_tempo - by_tempo * scale_tempo);
            best.tempo -= step(by_tempo * scale_scale - by_scale * scale_tempo);
        }
        best
    }

    pub fn predict(self, logit: f32) -> f32 {
        sigmoid(self.scale * logit + self.tempo)
    }

    /// The loss's two slopes, and the three terms of its curvature.
    fn sums(self, samples: &[Sample], logits: &[f32]) -> [f64; 5] {
        let mut sums = [0.0; 5];
        for (sample, &logit) in samples.iter().zip(logits) {
            let (slope, curvature) = sample.derivatives(self.predict(logit));
            let terms =
                [slope * logit, slope, curvature * logit * logit, curvature * logit, curvature];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += f64::from(term));
        }
        sums
    }
}
