//! Skill limiting: playing below full strength, by the errors that people make: looking less far ahead, and
//! misjudging how good each move is.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::chess::Game;
use crate::score::{self, Score};
use crate::search::{Limits, Progress, PvLine};
use crate::smp::{Event, Listener};

pub const ELO_RANGE: RangeInclusive<i32> = 600..=3000;
pub const DEFAULT_ELO: i32 = 1400;

/// For each rating: the nodes that a move gets, and the temperature of the choice among moves.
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
const MAX_SCORE: Score = 3_000;

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    nodes: u64,
    temperature: Score,
}

impl Skill {
    pub fn new(elo: i32) -> Self {
        let elo = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end());
        let upper = STEPS.partition_point(|step| step.0 < elo).max(1);
        let (low, high) = (STEPS[upper - 1], STEPS[upper]);
        let part = f64::from(elo - low.0) / f64::from(high.0 - low.0);
        let between = |from: f64, to: f64| (from * (to / from).powf(part)).round();
        Self {
            nodes: between(low.1 as f64, high.1 as f64) as u64,
            temperature: between(low.2.into(), high.2.into()) as Score,
        }
    }

    pub fn restrict(self, limits: Limits) -> Limits {
        Limits { soft_nodes: Some(self.nodes), ..limits }
    }

    /// How many of the best moves are considered. A weaker player's choice is wider.
    pub fn candidates(self) -> usize {
        3 + self.temperature as usize / 12
    }

    /// A listener that chooses among the lines, and passes on as many as the user asked for.
    pub fn choosing(self, game: &Game, lines: usize, listener: Listener) -> Listener {
        // A position that comes again gets other errors, yet a whole game can be replayed exactly.
        let seed = game.position().key() ^ u64::from(game.position().fullmove_number());
        Box::new(move |mut event| {
            if let Event::Finished(analysis) | Event::Progress(Progress::Deepened(analysis)) =
                &mut event
            {
                self.choose(&mut analysis.lines, seed);
                analysis.lines.truncate(lines);
            }
            listener(event);
        })
    }

    /// Puts first the line that looks best through the noise. The odds of choosing a move fall by
    /// a factor of e for each `temperature` that it loses.
    fn choose(self, lines: &mut [PvLine], seed: u64) {
        let mut random = Rng::with_seed(seed);
        let mut perceive = |line: &PvLine| {
            let gumbel_noise = -(-random.f64().ln()).ln();
            f64::from(clamped_score(line.score)) + gumbel_noise * f64::from(self.temperature)
        };
        let perceived = lines.iter().map(&mut perceive).enumerate();
        if let Some((chosen, _)) = perceived.max_by(|a, b| a.1.total_cmp(&b.1)) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

/// Clamps scores, and gives mates a bonus that falls with distance. A beginner can still miss one.
fn clamped_score(score: Score) -> Score {
    if score::is_decisive(score) {
        score.signum() * (MAX_SCORE + 2_000 / (1 + score::plies_to_end(score)))
    } else {
        score.clamp(-MAX_SCORE, MAX_SCORE)
    }
}
