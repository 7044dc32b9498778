//! Random openings, judged more cheaply and more loosely than those for matches: a game here
//! costs few nodes, and the net must also see unequal positions.

use fastrand::Rng;
use rookery::internals::chess::{Game, Position};
use rookery::internals::search::Unobserved;

use super::Rules;
use super::player::Player;

const MOST_IMBALANCE: i32 = 350;
/// A broken net may find every opening lopsided.
const MOST_REJECTIONS: usize = 50;

pub struct Opening {
    pub start: Position,
    /// Whether games from here are played without adjudication.
    pub play_out: bool,
}

impl Opening {
    /// An opening that `judge` does not think already decided.
    pub fn random(rules: &Rules, judge: &mut Player, rng: &mut Rng) -> Self {
        let mut rejections = 0;
        loop {
            let first = first_position(rules.chess960, rng);
            let plies = rules.random_plies + rng.usize(0..=1);
            let Some(start) = random_walk(first, rng).nth(plies) else { continue };
            judge.new_game();
            let start = play_on(start, rules.varied_plies, judge, rng);
            let Some((_, score)) = judge.think(&Game::new(start.clone()), &mut Unobserved) else {
                continue;
            };
            if score.abs() <= MOST_IMBALANCE || rejections == MOST_REJECTIONS {
                return Self { start, play_out: rng.f64() < rules.play_out };
            }
            rejections += 1;
        }
    }
}

/// The position after `plies` plausible moves. Random ones alone seldom lead to the pawn chains and
/// castled kings of real games.
fn play_on(start: Position, plies: usize, player: &mut Player, rng: &mut Rng) -> Position {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let Some(mv) = rng.choice(player.plausible_moves(&game)) else { break };
        game.play(mv);
    }
    game.position().clone()
}

pub fn first_position(chess960_share: f64, rng: &mut Rng) -> Position {
    if rng.f64() < chess960_share {
        Position::chess960(rng.usize(..960), rng.usize(..960))
    } else {
        Position::start()
    }
}

/// `start`, and the positions after random moves from it until there is no legal one.
pub fn random_walk(start: Position, rng: &mut Rng) -> impl Iterator<Item = Position> {
    std::iter::successors(Some(start), |position| {
        rng.choice(position.legal_moves().iter()).map(|&mv| position.play(mv))
    })
}
