//! Random but playable openings, for matches and self-play.

use fastrand::Rng;

use crate::chess::{Game, Position};
use crate::score::Score;
use crate::search::{Limits, Solo, Unobserved};

/// An opening whose score is beyond this is already decided.
const WIDEST_SCORE: Score = 200;
const JUDGING_NODES: u64 = 4_000;
/// A book line may be lopsided whatever is played after it, so the standard is lowered this often.
const TRIES_PER_STANDARD: i32 = 50;
const MOST_TRIES: i32 = 1_000;

/// Plays `plies` random moves from `start`; `None` if the game ends on the way.
pub fn random_walk(start: &Position, plies: usize, random: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start.clone());
    for _ in 0..plies {
        let moves = game.position().legal_moves();
        game.play(*moves.get(random.u32(..moves.len().max(1) as u32) as usize)?);
    }
    game.outcome().is_none().then_some(game)
}

/// A position `plies` or one more random moves after one of `choose_start`'s, that a short search
/// finds roughly level. `None` if those positions leave no game to play.
pub fn level_opening(
    judge: &mut Solo,
    random: &mut Rng,
    plies: usize,
    choose_start: impl Fn(&mut Rng) -> Position,
) -> Option<Position> {
    let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
    (0..MOST_TRIES).find_map(|tries| {
        let (start, plies) = (choose_start(random), plies + usize::from(random.bool()));
        let game = random_walk(&start, plies, random)?;
        let score = judge.search(&game, &limits, &mut Unobserved)?.score;
        (score.abs() <= WIDEST_SCORE << (tries / TRIES_PER_STANDARD))
            .then(|| game.position().clone())
    })
}
