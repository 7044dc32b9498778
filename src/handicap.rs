//! Playing below full strength, by the errors that people make: looking less far ahead, and
//! misjudging how good each move is.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::score::{self, Score};
use crate::search::{Limits, Line};

pub const ELO_RANGE: RangeInclusive<i32> = 600..=3000;
pub const DEFAULT_ELO: i32 = 1400;

/// For each rating: the nodes that a move gets, and the typical size of a misjudgement.
/// Ratings in between are interpolated. A stronger net or search lifts every step, so measure again.
const STEPS: [(i32, u64, Score); 7] = [
    (600, 1, 190),
    (1000, 120, 120),
    (1400, 430, 75),
    (1800, 1_900, 31),
    (2200, 10_000, 9),
    (2600, 45_000, 3),
    (3000, 200_000, 1),
];
/// Beyond this score, one won position looks like another.
const OBVIOUS: Score = 3_000;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    nodes: u64,
    misjudgement: Score,
}

impl Handicap {
    pub fn new(elo: i32) -> Self {
        let elo = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end());
        let upper = STEPS.partition_point(|step| step.0 < elo).max(1);
        let (low, high) = (STEPS[upper - 1], STEPS[upper]);
        let part = f64::from(elo - low.0) / f64::from(high.0 - low.0);
        let between = |from: f64, to: f64| (from * (to / from).powf(part)).round();
        Self {
            nodes: between(low.1 as f64, high.1 as f64) as u64,
            misjudgement: between(low.2.into(), high.2.into()) as Score,
        }
    }

    pub fn restrict(self, limits: Limits) -> Limits {
        Limits { soft_nodes: Some(self.nodes), ..limits }
    }

    /// How many of the best moves are considered. A weaker player's choice is wider.
    pub fn candidates(self) -> usize {
        3 + self.misjudgement as usize / 12
    }

    /// Puts first the line that looks best through the noise. The odds of choosing a move fall by
    /// a factor of e for each `misjudgement` that it loses.
    pub fn choose(self, lines: &mut [Line], seed: u64) {
        let mut random = Rng::with_seed(seed);
        let mut perceive = |line: &Line| {
            let gumbel_noise = -(-random.f64().ln()).ln();
            f64::from(felt_worth(line.score)) + gumbel_noise * f64::from(self.misjudgement)
        };
        let perceived = lines.iter().map(&mut perceive).enumerate();
        if let Some((chosen, _)) = perceived.max_by(|a, b| a.1.total_cmp(&b.1)) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

/// A proven result stands out, a near mate most, but not so far that a beginner never misses one.
fn felt_worth(score: Score) -> Score {
    if score::is_decisive(score) {
        score.signum() * (OBVIOUS + 2_000 / (1 + score::plies_to_end(score)))
    } else {
        score.clamp(-OBVIOUS, OBVIOUS)
    }
}
