//! A position and what the net should say about it.

use rookery::internals::eval::nnue::SCORE_SCALE;
use rookery::internals::score::Bound;

use crate::data::board::PackedBoard;

/// The loss weight of an inner node, in the units that samples store.
pub const UNIT_WEIGHT: u16 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub board: PackedBoard,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
    pub weight: u16,
    pub bound: Bound,
    /// Whether the position was played, and not just searched.
    pub played: bool,
}

impl Sample {
    /// How far the prediction is above the target. Within a bound there is no error.
    #[inline(always)]
    pub fn error(&self, prediction: f32) -> f32 {
        let error = prediction - self.target;
        let allowed = if error > 0.0 { Bound::Lower } else { Bound::Upper };
        if self.bound == allowed { 0.0 } else { error }
    }

    #[inline(always)]
    pub fn weight(&self) -> f32 {
        f32::from(self.weight) / f32::from(UNIT_WEIGHT)
    }
}

#[inline(always)]
pub fn sigmoid(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

/// The expected result, from 0 to 1, that a search score stands for.
pub fn expectation(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_SCALE as f32)
}
