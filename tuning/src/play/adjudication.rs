//! Ends games by the rules, or early when both sides agree on the result.

use rookery::internals::chess::{Color, Game, Outcome, Position};

use crate::data::record::GameResult;

const WIN_PLIES: usize = 6;
/// About the score that wins half of the games.
const LIKELY_WIN: i32 = 140;
const LIKELY_LOSS: i32 = -LIKELY_WIN;
const DRAW_SCORE: i32 = 15;
const DRAW_PLIES: usize = 12;
const FIRST_DRAW_PLY: usize = 70;

pub struct Adjudicator {
    adjudicates: bool,
    win_score: i32,
    stop_men: usize,
    white_scores: Vec<i32>,
}

impl Adjudicator {
    pub fn new(adjudicates: bool, win_score: i32) -> Self {
        Self { adjudicates, win_score, stop_men: 0, white_scores: Vec::new() }
    }

    /// Ends the game, by its last score, when it falls to `men`. One that starts so goes on.
    pub fn stop_at(&mut self, men: usize, start: &Position) {
        if start.occupied().len() > men {
            self.stop_men = men;
        }
    }

    pub fn note(&mut self, mover: Color, score: i32) {
        self.white_scores.push(if mover == Color::White { score } else { -score });
    }

    pub fn result(&self, game: &Game) -> Option<GameResult> {
        match game.outcome() {
            Some(Outcome::Checkmate { winner }) => Some(GameResult::win_for(winner)),
            Some(_) => Some(GameResult::Draw),
            None if !self.adjudicates => None,
            None if game.position().occupied().len() <= self.stop_men => Some(self.likely_result()),
            None => self.agreed_result(),
        }
    }

    fn likely_result(&self) -> GameResult {
        match self.white_scores.last() {
            Some(LIKELY_WIN..) => GameResult::WhiteWins,
            Some(..=LIKELY_LOSS) => GameResult::BlackWins,
            _ => GameResult::Draw,
        }
    }

    fn agreed_result(&self) -> Option<GameResult> {
        let lately = |plies: usize, holds: &dyn Fn(&i32) -> bool| {
            self.white_scores.rchunks_exact(plies).next().is_some_and(|last| last.iter().all(holds))
        };
        if lately(WIN_PLIES, &|&score| score >= self.win_score) {
            Some(GameResult::WhiteWins)
        } else if lately(WIN_PLIES, &|&score| score <= -self.win_score) {
            Some(GameResult::BlackWins)
        } else {
            let is_level = lately(DRAW_PLIES, &|score| score.abs() <= DRAW_SCORE);
            (is_level && self.white_scores.len() >= FIRST_DRAW_PLY).then_some(GameResult::Draw)
        }
    }
}
