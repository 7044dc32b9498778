//! A position and what the net should say about it.

use rookery::internals::eval::nnue::SCORE_SCALE;
use rookery::internals::score::Bound;

use super::trees::TreePlace;
use crate::data::board::PackedBoard;

/// The loss weight of an inner node, in the units that samples store.
pub const UNIT_WEIGHT: u16 = 16;
/// The score that multiplies the odds by e in self-play. Were it far from the truth, the games'
/// results would go to stretching the net's scale instead of correcting its judgement.
pub const SCORE_PER_LOGIT: f32 = 180.0;
/// Turns the net's output into the logarithm of the odds.
pub const LOGITS_PER_OUTPUT: f32 = SCORE_SCALE as f32 / SCORE_PER_LOGIT;
/// Beyond this error, an inner node's loss grows linearly. Such errors are mostly tactics, which
/// the net cannot learn and which would drown out what it can.
const OUTLIER: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub board: PackedBoard,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
    pub weight: u16,
    pub bound: Bound,
    /// Whether the position was played, and not just searched.
    pub played: bool,
    pub place: TreePlace,
}

impl Sample {
    /// The loss of a prediction, and its derivative. Within a bound both are zero.
    #[inline(always)]
    pub fn loss(&self, prediction: f32) -> (f32, f32) {
        let error = prediction - self.target;
        let allowed = if error > 0.0 { Bound::Lower } else { Bound::Upper };
        let error = if self.bound == allowed { 0.0 } else { error };
        let pull = if self.played { error } else { error.clamp(-OUTLIER, OUTLIER) };
        let weight = f32::from(self.weight) / f32::from(UNIT_WEIGHT);
        (weight * pull * (2.0 * error - pull), 2.0 * weight * pull)
    }

    /// The loss's slope by the logit, and its Gauss-Newton curvature.
    #[inline(always)]
    pub fn derivatives(&self, prediction: f32) -> (f32, f32) {
        let (_, derivative) = self.loss(prediction);
        if derivative == 0.0 {
            return (0.0, 0.0);
        }
        let steepness = prediction * (1.0 - prediction);
        let slope = derivative * steepness;
        (slope, slope / (prediction - self.target) * steepness)
    }
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The expected result, from 0 to 1, that a search score stands for.
pub fn expectation(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_PER_LOGIT)
}
