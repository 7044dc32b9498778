//! What a score means: chances to win, draw and lose, and centipawns.

use crate::chess::Position;
use crate::score::{self, Score};

/// The score at which half of the games are won. It is shown as 100 centipawns.
const EVEN_ODDS_SCORE: f64 = 160.0;
/// The rise in score that multiplies the odds of winning by e.
const SPREAD: f64 = 70.0;

/// Wins, draws and losses in a thousand games, for the side to move.
pub fn chances(score: Score, _position: &Position) -> [u32; 3] {
    let wins = |score: Score| {
        (1000.0 / (1.0 + ((EVEN_ODDS_SCORE - f64::from(score)) / SPREAD).exp())).round() as u32
    };
    [wins(score), 1000 - wins(score) - wins(-score), wins(-score)]
}

/// A tablebase win shows as 20,000 less its distance, above every estimate.
pub fn to_centipawns(score: Score, _position: &Position) -> i32 {
    if score::is_decisive(score) {
        return score.signum() * (20_000 - score::plies_to_end(score));
    }
    (f64::from(score) * 100.0 / EVEN_ODDS_SCORE).round() as i32
}

pub fn from_centipawns(centipawns: i32, _position: &Position) -> Score {
    let score = (f64::from(centipawns) * EVEN_ODDS_SCORE / 100.0).round() as Score;
    score.clamp(-score::MAX_EVAL, score::MAX_EVAL)
}

/// A score for people: `+0.35` in pawns, or `#4` and `#-4` in moves to mate.
pub fn in_pawns(score: Score, position: &Position) -> String {
    match score::moves_to_mate(score) {
        Some(moves) => format!("#{moves}"),
        None => format!("{:+.2}", f64::from(to_centipawns(score, position)) / 100.0),
    }
}
