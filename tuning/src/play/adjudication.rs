//! Ends games by the rules, or early when both sides agree on the result.

use rookery::internals::chess::{Color, Game, Outcome};

use crate::data::record::GameResult;

const WIN_PLIES: usize = 6;
const DRAW_SCORE: i32 = 15;
const DRAW_PLIES: usize = 12;
const FIRST_DRAW_PLY: usize = 70;

pub struct Adjudicator {
    adjudicates: bool,
    win_score: i32,
    white_scores: Vec<i32>,
}

impl Adjudicator {
    pub fn new(adjudicates: bool, win_score: i32) -> Self {
        Self { adjudicates, win_score, white_scores: Vec::new() }
    }

    pub fn note(&mut self, mover: Color, score: i32) {
        self.white_scores.push(if mover == Color::White { score } else { -score });
    }

    pub fn result(&self, game: &Game) -> Option<GameResult> {
        match game.outcome() {
            Some(Outcome::Checkmate { winner }) => Some(GameResult::win_for(winner)),
            Some(_) => Some(GameResult::Draw),
            None => self.agreed_result().filter(|_| self.adjudicates),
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
