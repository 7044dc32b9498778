//! Scores each move of a game, and judges it against the best one.

use std::iter;

use super::analyst::Analyst;
use super::loss::Loss;
use super::verdict::Verdict;
use crate::chess::{FIFTY_MOVE_PLIES, Game, Move, Outcome, Position};
use crate::formats::pgn::Pgn;
use crate::score::{self, DRAW, Score};
use crate::search::{Analysis, PvLine};

pub struct Review {
    /// The move's place in the main line, from 0.
    pub index: usize,
    pub before: Position,
    /// Of the position before the move.
    pub analysis: Analysis,
    pub played: Move,
    /// Of the position after the move, and so from the opponent's side.
    pub score_after: Score,
    pub loss: Loss,
    pub verdict: Option<Verdict>,
}

impl Review {
    /// The lines that are so much better than the move played that it deserves a mark.
    pub fn better_lines(&self) -> impl Iterator<Item = &PvLine> {
        let played = score::before_move(self.score_after);
        self.analysis.lines.iter().filter(move |line| {
            let is_other = self.verdict.is_some() && line.first_move() != self.played;
            is_other && Verdict::of(line.score, played, &self.before).is_some()
        })
    }

    pub fn verdict_in_words(&self) -> Option<String> {
        let best_move = self.before.to_san(self.analysis.lines.first()?.first_move());
        Some(self.verdict?.in_words(&best_move))
    }
}

/// Searches as the reviews are asked for. Null moves get none.
pub fn review(pgn: &Pgn, analyst: &mut Analyst) -> impl Iterator<Item = Review> {
    analyst.engine.clear();
    let mut game = Game::new(pgn.start.clone());
    let mut known_analysis = None;
    let mut plies = pgn.main_line.plies.iter().enumerate();
    iter::from_fn(move || {
        let (index, played) = plies.find_map(|(index, ply)| {
            if ply.mv.is_none() {
                (game, known_analysis) = (Game::new(ply.played_in(game.position())), None);
            }
            Some((index, ply.mv?))
        })?;
        let analysis = known_analysis.take().unwrap_or_else(|| analyst.search(&game));
        let (next_game, next_analysis, score_after) = try_move(&game, played, analyst);
        let played_score = score::before_move(score_after);
        let best = analysis.lines.first().filter(|best| best.first_move() != played);
        let best_score =
            best.map_or(played_score, |best| confirmed(best, played_score, &game, analyst));
        let before = game.position().clone();
        let loss = Loss::between(best_score, played_score, &before);
        let verdict = Verdict::of(best_score, played_score, &before);
        (game, known_analysis) = (next_game, Some(next_analysis));
        Some(Review { index, before, analysis, played, score_after, loss, verdict })
    })
}

/// The played move was searched a ply deeper than the best, and what it ran into may await every
/// move. So before it is marked, the best move gets the same search. A mate needs no check.
fn confirmed(best: &PvLine, played: Score, game: &Game, analyst: &mut Analyst) -> Score {
    if score::is_mate(best.score) || Verdict::of(best.score, played, game.position()).is_none() {
        return best.score;
    }
    let (.., after_best) = try_move(game, best.first_move(), analyst);
    best.score.min(score::before_move(after_best))
}

/// The game after a move, its analysis, and its score for the side then to move.
fn try_move(game: &Game, mv: Move, analyst: &mut Analyst) -> (Game, Analysis, Score) {
    // Past the fiftieth move repetitions decide nothing, and their history would grow without end.
    let is_past_limit = game.position().halfmove_clock() >= FIFTY_MOVE_PLIES;
    let mut game = if is_past_limit { Game::new(game.position().clone()) } else { game.clone() };
    game.play(mv);
    let analysis = analyst.search(&game);
    let score = match (game.outcome(), analysis.lines.first()) {
        (Some(Outcome::Checkmate { .. }), _) => score::mated_at(0),
        (None, Some(best)) => best.score,
        _ => DRAW,
    };
    (game, analysis, score)
}
