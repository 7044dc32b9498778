//! Writes reviews into a game, beside what its own annotator wrote.

use super::performance::Performance;
use super::review::Review;
use super::verdict::is_verdict;
use crate::chess::{Color, Position};
use crate::eval::wdl;
use crate::formats::pgn::{Pgn, Ply, Variation};
use crate::score::{self, Score};
use crate::search::PvLine;

/// The end of a long line is the least certain part of it. Mates are shown whole.
const VARIATION_PLIES: usize = 8;

pub fn annotate(pgn: &mut Pgn, reviews: &[Review]) {
    if pgn.tags.get("Annotator").is_none() {
        pgn.tags.set("Annotator", crate::NAME);
    }
    for (tag, performance) in
        ["WhiteReview", "BlackReview"].iter().zip(Performance::of_game(reviews))
    {
        if performance.moves > 0 {
            pgn.tags.set(tag, &performance.to_string());
        }
    }
    for review in reviews {
        let ply = &mut pgn.main_line.plies[review.index];
        ply.comments.retain(|comment| !is_verdict(comment));
        set_score(ply, review.score_after, &review.before.play(review.played));
        ply.comments.extend(review.verdict_in_words());
        let is_judged = ply.glyphs.iter().any(|glyph| glyph.suffix().is_some());
        if let Some(verdict) = review.verdict.filter(|_| !is_judged) {
            ply.glyphs.insert(0, verdict.severity.glyph());
        }
        for line in review.better_lines() {
            let mut starts = ply.variations.iter().filter_map(|known| known.plies.first()?.mv);
            if !starts.any(|start| start == line.first_move()) {
                ply.variations.push(variation(line, &review.before));
            }
        }
    }
}

fn variation(line: &PvLine, start: &Position) -> Variation {
    let is_mate = score::is_mate(line.score);
    let moves = line.moves.iter().take(if is_mate { usize::MAX } else { VARIATION_PLIES });
    let mut plies: Vec<Ply> = moves.map(|&mv| Ply { mv: Some(mv), ..Ply::default() }).collect();
    set_score(&mut plies[0], score::after_move(line.score), &start.play(line.first_move()));
    Variation { comments: Vec::new(), plies }
}

/// Replaces any earlier `[%eval]`, of which readers would take only one. Checkmate has no score.
fn set_score(ply: &mut Ply, score: Score, after: &Position) {
    ply.comments.iter_mut().for_each(|comment| *comment = without_scores(comment));
    ply.comments.retain(|comment| !comment.trim().is_empty());
    if after.is_checkmate() {
        return;
    }
    let for_white = if after.side_to_move() == Color::White { score } else { -score };
    let command = format!("[%eval {}] ", wdl::in_pawns(for_white, after).trim_start_matches('+'));
    match ply.comments.first_mut() {
        Some(comment) => comment.insert_str(0, &command),
        None => ply.comments.push(command),
    }
}

fn without_scores(mut comment: &str) -> String {
    let mut kept = String::new();
    while let Some((before, command)) = comment.split_once("[%eval ")
        && let Some((_, after)) = command.split_once(']')
    {
        kept += before;
        comment = after;
    }
    kept + comment
}
