//! Random openings, judged more cheaply and more loosely than those for matches: a game here
//! costs few nodes, and the net must also see unequal positions.

use fastrand::Rng;
use rookery::internals::chess::{Game, Position};
use rookery::internals::engine::openings::{first_balanced, random_walk, start_position};
use rookery::internals::search::Unobserved;

use super::Rules;
use super::book::Book;
use super::player::Player;

const MAX_IMBALANCE: i32 = 350;

pub struct Opening {
    pub start: Position,
    /// Whether games from here are played without adjudication.
    pub play_out: bool,
}

impl Opening {
    /// An opening that `judge` does not think already decided.
    pub fn random(rules: &Rules, judge: &mut Player, rng: &mut Rng) -> Self {
        let book = Book::choose(&rules.books, rng);
        let propose = || {
            let (first, random_plies, varied_plies) = match book {
                Some(book) => (book.random_position(rng), 0, rules.book_plies),
                None => {
                    (start_position(rules.chess960, rng), rules.random_plies, rules.varied_plies)
                }
            };
            let plies = random_plies + rng.usize(0..=1);
            let game = random_walk(first, rng).nth(plies)?;
            judge.new_game();
            let game = play_on(game, varied_plies, judge, rng);
            let (_, score) = judge.think(&game, &mut Unobserved)?;
            Some((game, score))
        };
        let start =
            first_balanced(MAX_IMBALANCE, propose).expect("most random openings can be played");
        Self { start, play_out: rng.f64() < rules.play_out }
    }
}

/// The game after `plies` plausible moves, or before one that would end it. Random ones alone seldom
/// lead to the pawn chains and castled kings of real games.
fn play_on(mut game: Game, plies: usize, player: &mut Player, rng: &mut Rng) -> Game {
    for _ in 0..plies {
        let Some(mv) = rng.choice(player.plausible_moves(&game)) else { break };
        let mut next = game.clone();
        next.play(mv);
        if next.outcome().is_some() {
            break;
        }
        game = next;
    }
    game
}
