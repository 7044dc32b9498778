//! Random but playable openings, for matches and self-play.

use fastrand::Rng;

use crate::chess::{Game, Position};
use crate::score::Score;

/// A book line or a broken net may make every opening lopsided, so the limit is doubled this often.
const TRIES_PER_LIMIT: i32 = 50;
const MAX_TRIES: i32 = 1_000;

/// The standard position or, with this probability, one of double Chess960.
pub fn start_position(chess960_share: f64, rng: &mut Rng) -> Position {
    if rng.f64() < chess960_share {
        Position::chess960(rng.u16(..960).into(), rng.u16(..960).into())
    } else {
        Position::start()
    }
}

/// The game at `start`, and then after each random move, for as long as it is not over.
pub fn random_walk(start: Position, rng: &mut Rng) -> impl Iterator<Item = Game> {
    let next = |game: &Game| {
        let (moves, mut game) = (game.position().legal_moves(), game.clone());
        game.play(*moves.get(rng.u32(..moves.len().max(1) as u32) as usize)?);
        Some(game)
    };
    std::iter::successors(Some(Game::new(start)), next).take_while(|game| game.outcome().is_none())
}

/// The first of the openings that `propose` makes and scores whose score is within `max_score`.
pub fn first_balanced(
    max_score: Score,
    mut propose: impl FnMut() -> Option<(Game, Score)>,
) -> Option<Position> {
    (0..MAX_TRIES).find_map(|tries| {
        let (game, score) = propose()?;
        (score.abs() <= max_score << (tries / TRIES_PER_LIMIT)).then(|| game.position().clone())
    })
}
