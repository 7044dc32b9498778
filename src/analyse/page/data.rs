//! What the page's scripts read. They know no chess, so every move brings its board.

use serde::Serialize;

use crate::analyse::performance::Performance;
use crate::analyse::review::Review;
use crate::analyse::summary::{Summary, player_name};
use crate::analyse::verdict::is_verdict;
use crate::chess::{CastlingStyle, Color, Position};
use crate::formats::pgn::{Pgn, Ply, Variation};

#[derive(Serialize)]
pub struct GameData<'a> {
    tags: Vec<(&'a str, &'a str)>,
    warnings: Vec<String>,
    /// White and Black, in this game and in all so far: the page may end after any game.
    players: [PlayerRow<'a>; 2],
    totals: [PlayerRow<'a>; 2],
    fen: String,
    line: VariationData<'a>,
}

#[derive(Serialize)]
struct PlayerRow<'a> {
    name: &'a str,
    games: u64,
    moves: u64,
    accuracy: String,
    loss: String,
    marks: [u64; 3],
}

#[derive(Serialize)]
struct VariationData<'a> {
    comments: &'a [String],
    moves: Vec<MoveData<'a>>,
}

#[derive(Serialize)]
struct MoveData<'a> {
    /// `12.` or `12...`.
    number: String,
    /// With its glyphs.
    san: String,
    uci: Option<String>,
    /// After the move.
    fen: String,
    comments: Vec<&'a String>,
    variations: Vec<VariationData<'a>>,
    review: Option<ReviewData>,
}

#[derive(Serialize)]
struct ReviewData {
    /// White's, in percent, before and after the move.
    chances: [f64; 2],
    severity: Option<&'static str>,
    verdict: Option<String>,
    better: Option<String>,
}

impl<'a> GameData<'a> {
    pub fn new(pgn: &'a Pgn, reviews: &[Review], summary: &Summary) -> Self {
        let mut line = VariationData::new(&pgn.main_line, &pgn.start);
        for review in reviews {
            let shown = &mut line.moves[review.index];
            shown.comments.retain(|comment| !is_verdict(comment));
            shown.review = Some(ReviewData::new(review));
        }
        let names = Color::ALL.map(|color| player_name(&pgn.tags, color));
        let performances = Performance::of_game(reviews);
        Self {
            tags: pgn.tags.iter().collect(),
            warnings: pgn.warnings.iter().chain(&pgn.damage).map(ToString::to_string).collect(),
            players: [0, 1].map(|side| PlayerRow::new(names[side], 1, &performances[side])),
            totals: names.map(|name| {
                let totals = summary.of(name);
                PlayerRow::new(name, totals.games, &totals.performance)
            }),
            fen: pgn.start.to_fen(),
            line,
        }
    }
}

impl<'a> PlayerRow<'a> {
    fn new(name: &'a str, games: u64, performance: &Performance) -> Self {
        let accuracy = format!("{:.0}%", performance.accuracy());
        let loss = format!("{:.0} cp", performance.average_loss());
        Self { name, games, moves: performance.moves, accuracy, loss, marks: performance.marks }
    }
}

impl<'a> VariationData<'a> {
    fn new(variation: &'a Variation, start: &Position) -> Self {
        let moves = variation.plies.iter().scan(start.clone(), |position, ply| {
            let before = std::mem::replace(position, ply.played_in(position));
            Some(MoveData::new(ply, &before, position))
        });
        Self { comments: &variation.comments, moves: moves.collect() }
    }
}

impl<'a> MoveData<'a> {
    fn new(ply: &'a Ply, before: &Position, after: &Position) -> Self {
        let dots = if before.side_to_move() == Color::White { "." } else { "..." };
        let mut san = ply.san(before);
        for glyph in &ply.glyphs {
            san.extend([if glyph.suffix().is_some() { "" } else { " " }, &glyph.symbol()]);
        }
        Self {
            number: format!("{}{dots}", before.fullmove_number()),
            san,
            uci: ply.mv.map(|mv| mv.to_uci(CastlingStyle::Standard)),
            fen: after.to_fen(),
            comments: ply.comments.iter().collect(),
            variations: ply.variations.iter().map(|it| VariationData::new(it, before)).collect(),
            review: None,
        }
    }
}

impl ReviewData {
    fn new(review: &Review) -> Self {
        let is_whites = review.before.side_to_move() == Color::White;
        let for_white =
            |own: f64| (1000.0 * if is_whites { own } else { 1.0 - own }).round() / 10.0;
        let better = review.better_lines().next();
        Self {
            chances: [review.loss.chances_before, review.loss.chances_after].map(for_white),
            severity: review.verdict.map(|verdict| verdict.severity.name()),
            verdict: review.verdict_in_words(),
            better: better.map(|line| line.first_move().to_uci(CastlingStyle::Standard)),
        }
    }
}
