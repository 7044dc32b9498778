//! What a score means: chances to win, draw and lose, and centipawns.
//!
//! The model is in the units of the net's eval, as game files are. A search's scores have material
//! scaling in them.

use super::material_scale;
use crate::chess::{PieceKind, Position};
use crate::score::{self, Score};

/// From `rookery-tuning wdl`; `docs/measurements.md` says on which games.
pub const FITTED: Model = Model { even_odds: [216.2, 110.0], spread: [40.2, 67.8] };

/// The material at the start of a game, in pawns.
pub const FULL_MATERIAL: usize = 78;
/// A tablebase win shows as this many centipawns less its distance.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;

/// The chance to win is a logistic curve of the score. Each number is given for a bare board and
/// for a full one, and is interpolated between them.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The score at which half of the games are won. It is shown as 100 centipawns.
    pub even_odds: [f64; 2],
    /// The rise in score that multiplies the odds of winning by e.
    pub spread: [f64; 2],
}

impl Model {
    pub fn win_chance(&self, score: Score, material: usize) -> f64 {
        let shortfall = interpolate(self.even_odds, material) - f64::from(score);
        1.0 / (1.0 + (shortfall / interpolate(self.spread, material)).exp())
    }
}

fn interpolate([bare, full]: [f64; 2], material: usize) -> f64 {
    bare + (full - bare) * material as f64 / FULL_MATERIAL as f64
}

/// Both sides' material in pawns, up to `FULL_MATERIAL`.
pub fn material(position: &Position) -> usize {
    let worth = |(kind, pawns)| position.by_kind(kind).len() * pawns;
    PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(worth).sum::<usize>().min(FULL_MATERIAL)
}

/// Wins, draws and losses in a thousand games, for the side to move.
pub fn chances(score: Score, position: &Position) -> [u32; 3] {
    let score = (f64::from(score) / material_scale::factor(position)).round() as Score;
    let wins = |score| (1000.0 * FITTED.win_chance(score, material(position))).round() as u32;
    [wins(score), 1000 - wins(score) - wins(-score), wins(-score)]
}

fn eval_per_centipawn(position: &Position) -> f64 {
    interpolate(FITTED.even_odds, material(position)) / 100.0
}

fn score_per_centipawn(position: &Position) -> f64 {
    eval_per_centipawn(position) * material_scale::factor(position)
}

pub fn to_centipawns(score: Score, position: &Position) -> i32 {
    in_centipawns(score, score_per_centipawn(position))
}

pub fn from_centipawns(centipawns: i32, position: &Position) -> Score {
    in_units(centipawns, score_per_centipawn(position))
}

pub fn eval_to_centipawns(eval: Score, position: &Position) -> i32 {
    in_centipawns(eval, eval_per_centipawn(position))
}

pub fn eval_from_centipawns(centipawns: i32, position: &Position) -> Score {
    in_units(centipawns, eval_per_centipawn(position))
}

fn in_centipawns(score: Score, units_per_centipawn: f64) -> i32 {
    if score::is_decisive(score) {
        return score.signum() * (TABLEBASE_CENTIPAWNS - score::plies_to_end(score));
    }
    let below_proofs = TABLEBASE_CENTIPAWNS / 2;
    ((f64::from(score) / units_per_centipawn).round() as i32).clamp(-below_proofs, below_proofs)
}

fn in_units(centipawns: i32, units_per_centipawn: f64) -> Score {
    let score = (f64::from(centipawns) * units_per_centipawn).round() as Score;
    score.clamp(-score::MAX_EVAL, score::MAX_EVAL)
}

/// A score for people: `+0.35` in pawns, or `#4` and `#-4` in moves to mate.
pub fn in_pawns(score: Score, position: &Position) -> String {
    match score::moves_to_mate(score) {
        Some(moves) => format!("#{moves}"),
        None => format!("{:+.2}", f64::from(to_centipawns(score, position)) / 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_is_an_even_chance_to_win_with_any_material() {
        for position in [Position::start(), Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 w").unwrap()]
        {
            let [wins, _, losses] = chances(from_centipawns(100, &position), &position);
            assert!((490..=510).contains(&wins) && losses < wins, "{wins} {losses}");
            assert_eq!(chances(score::mated_at(8), &position), [0, 0, 1000]);
        }
    }

    #[test]
    fn material_scaling_does_not_show_in_centipawns() {
        for position in [Position::start(), Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 w").unwrap()]
        {
            let shown = to_centipawns(material_scale::apply(400, &position), &position);
            assert!(shown.abs_diff(eval_to_centipawns(400, &position)) <= 1, "{shown}");
        }
    }
}
