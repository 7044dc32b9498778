//! The output of `--json`: one object for each position, or for each move of a game.

use serde::Serialize;

use super::performance::Performance;
use super::position::Finding;
use super::review::Review;
use super::summary::player_name;
use crate::chess::{CastlingStyle, Move, Position};
use crate::eval::wdl;
use crate::formats::pgn::{Pgn, has_chess960_castling};
use crate::score::{self, DRAW, Score};
use crate::search::{Analysis, PvLine};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Object<Details> {
    version: u32,
    line: u64,
    #[serde(flatten)]
    details: Details,
    fen: String,
    best_move: Option<String>,
    score: ShownScore,
    depth: i32,
    nodes: u64,
    time_ms: u64,
    lines: Vec<ShownLine>,
}

#[derive(Serialize)]
struct PositionDetails<'a> {
    id: Option<&'a str>,
    solved: Option<bool>,
}

#[derive(Serialize)]
struct MoveDetails<'a> {
    game: u64,
    ply: usize,
    played: String,
    played_san: String,
    played_score: ShownScore,
    mark: Option<&'static str>,
    comment: Option<String>,
    missed_mate: Option<i32>,
    allowed_mate: Option<i32>,
    chances_before: f64,
    chances_after: f64,
    loss_cp: u32,
    player: &'a str,
    accuracy: f64,
    average_loss_cp: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ShownScore {
    Cp(i32),
    Mate(i32),
}

#[derive(Serialize)]
struct ShownLine {
    score: ShownScore,
    pv: Vec<String>,
    san: String,
}

/// A position, and how to write its moves.
struct Notation<'a> {
    position: &'a Position,
    is_chess960: bool,
}

pub fn of_finding(finding: &Finding) -> serde_json::Result<String> {
    let Finding { record, analysis, .. } = finding;
    let position = &record.position;
    let notation = Notation { position, is_chess960: has_chess960_castling(position) };
    let details = PositionDetails { id: record.operands("id"), solved: finding.is_solved };
    notation.object(record.line, details, analysis)
}

/// `game` is the game's place in its file, from 1. `mover` is the player's game up to this move.
pub fn of_review(
    review: &Review,
    mover: &Performance,
    pgn: &Pgn,
    game: u64,
) -> serde_json::Result<String> {
    let notation = Notation { position: &review.before, is_chess960: pgn.tags.is_chess960() };
    let to_tenths = |number: f64| (10.0 * number).round() / 10.0;
    let details = MoveDetails {
        game,
        ply: review.index + 1,
        played: notation.uci(review.played),
        played_san: review.before.to_san(review.played),
        played_score: notation.score(score::before_move(review.score_after)),
        mark: review.verdict.and_then(|verdict| verdict.severity.glyph().suffix()),
        comment: review.verdict_in_words(),
        missed_mate: review.verdict.and_then(|verdict| verdict.missed_mate),
        allowed_mate: review.verdict.and_then(|verdict| verdict.allowed_mate),
        chances_before: to_tenths(100.0 * review.loss.chances_before),
        chances_after: to_tenths(100.0 * review.loss.chances_after),
        loss_cp: review.loss.centipawns,
        player: player_name(&pgn.tags, review.before.side_to_move()),
        accuracy: to_tenths(mover.accuracy()),
        average_loss_cp: to_tenths(mover.average_loss()),
    };
    notation.object(pgn.main_line.plies[review.index].line, details, &review.analysis)
}

impl Notation<'_> {
    fn object(
        &self,
        line: u64,
        details: impl Serialize,
        analysis: &Analysis,
    ) -> serde_json::Result<String> {
        let best = analysis.lines.first();
        let final_score = if self.position.in_check() { score::mated_at(0) } else { DRAW };
        serde_json::to_string(&Object {
            version: VERSION,
            line,
            details,
            fen: self.position.to_fen(),
            best_move: best.map(|best| self.uci(best.first_move())),
            score: self.score(best.map_or(final_score, |best| best.score)),
            depth: best.map_or(0, |best| best.depth),
            nodes: analysis.nodes,
            time_ms: analysis.elapsed.as_millis() as u64,
            lines: analysis.lines.iter().map(|line| self.line(line)).collect(),
        })
    }

    fn line(&self, line: &PvLine) -> ShownLine {
        ShownLine {
            score: self.score(line.score),
            pv: line.moves.iter().map(|&mv| self.uci(mv)).collect(),
            san: self.position.line_to_san(&line.moves),
        }
    }

    fn score(&self, score: Score) -> ShownScore {
        match score::moves_to_mate(score) {
            Some(moves) => ShownScore::Mate(moves),
            None => ShownScore::Cp(wdl::to_centipawns(score, self.position)),
        }
    }

    fn uci(&self, mv: Move) -> String {
        use CastlingStyle::{KingTakesRook, Standard};
        mv.to_uci(if self.is_chess960 { KingTakesRook } else { Standard })
    }
}
