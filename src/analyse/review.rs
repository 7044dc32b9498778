//! Scores each move of a game, and judges it against the best one.

use std::iter;

use super::Analyst;
use crate::chess::{Game, Move, Outcome, Position};
use crate::eval::wdl;
use crate::formats::pgn::{Glyph, Pgn};
use crate::score::{self, DRAW, Score};
use crate::search::{Analysis, PvLine};

/// The lead that multiplies a player's odds by e. It is far wider than in the engine's own games,
/// because people lose winning positions.
const SPREAD_CENTIPAWNS: f64 = 270.0;
/// The share of a point that a move must give away to earn each mark.
const MARKS: [(f64, Glyph); 3] =
    [(0.15, Glyph::BLUNDER), (0.10, Glyph::MISTAKE), (0.05, Glyph::DUBIOUS)];

pub struct Review {
    /// The move's place in the main line, from 0.
    pub index: usize,
    pub before: Position,
    /// Of the position before the move.
    pub analysis: Analysis,
    pub played: Move,
    /// Of the position after the move, and so from the opponent's side.
    pub score_after: Score,
    pub mark: Option<Glyph>,
}

impl Review {
    /// The lines that are so much better than the move played that it deserves a mark.
    pub fn better_lines(&self) -> impl Iterator<Item = &PvLine> {
        self.analysis.lines.iter().filter(|line| {
            let is_other = self.mark.is_some() && line.first_move() != self.played;
            is_other && mark_for(line.score, -self.score_after, &self.before).is_some()
        })
    }
}

/// Searches as the reviews are asked for. Passes get none.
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
        let before = game.position().clone();
        let mark_against = |best: Score| mark_for(best, -score_after, &before);
        let best = analysis.lines.first().filter(|best| best.first_move() != played);
        // The played move was searched a ply deeper, so what it ran into may await every move.
        let mark = best.filter(|best| mark_against(best.score).is_some()).and_then(|best| {
            let (.., after_best) = try_move(&game, best.first_move(), analyst);
            mark_against(best.score.min(-after_best))
        });
        (game, known_analysis) = (next_game, Some(next_analysis));
        Some(Review { index, before, analysis, played, score_after, mark })
    })
}

/// The game after a move, its analysis, and its score for the side then to move.
fn try_move(game: &Game, mv: Move, analyst: &mut Analyst) -> (Game, Analysis, Score) {
    let mut game = game.clone();
    game.play(mv);
    let analysis = analyst.search(&game);
    let score = match (game.outcome(), analysis.lines.first()) {
        (Some(Outcome::Checkmate { .. }), _) => score::mated_at(0),
        (None, Some(best)) => best.score,
        _ => DRAW,
    };
    (game, analysis, score)
}

fn mark_for(best: Score, played: Score, position: &Position) -> Option<Glyph> {
    let points = |score| {
        1.0 / (1.0 + (-f64::from(wdl::to_centipawns(score, position)) / SPREAD_CENTIPAWNS).exp())
    };
    let loss = points(best) - points(played);
    MARKS.iter().find(|(least, _)| loss >= *least).map(|&(_, mark)| mark)
}
