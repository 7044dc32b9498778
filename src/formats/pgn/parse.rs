//! Turns one game's tokens into legal moves, and makes its tags agree with them.

use super::split::GameText;
use super::tags::{Tag, variant_name};
use super::tokens::{self, Kind, Token};
use super::{Pgn, Ply, Tags, Variation, has_chess960_castling};
use crate::chess::{Color, Move, Position};
use crate::formats::{Fault, excerpt};

/// Bounds the recursion, here and in everything that walks a game.
const MAX_VARIATION_DEPTH: usize = 200;

pub fn game(text: GameText) -> Result<Pgn, Fault> {
    let (mut tags, start) = header(text.tags)?;
    let tagged_result = tags.get("Result").and_then(tokens::result);
    let result = text.result.filter(|&result| result != "*").or(tagged_result);
    tags.set("Result", result.unwrap_or("*"));
    let main_line = variation(&mut text.movetext.into_iter(), &start, &mut Vec::new())?;
    Ok(Pgn { tags, start, main_line })
}

fn header(given: Vec<(u64, Tag)>) -> Result<(Tags, Position), Fault> {
    let (mut tags, mut start) = (Tags::default(), Position::start());
    for (line, Tag { name, value }) in given {
        match name.to_ascii_lowercase().as_str() {
            "setup" => {}
            "fen" if matches!(value.trim(), "" | "?") => {}
            "fen" => {
                start = Position::from_fen(&value).map_err(|cause| Fault::new(line, cause))?;
                tags.set("SetUp", "1");
                tags.set("FEN", &start.to_fen());
            }
            "variant" => {
                tags.set("Variant", variant_name(&value).map_err(|cause| Fault::new(line, cause))?);
            }
            _ => tags.set(&name, &value),
        }
    }
    if has_chess960_castling(&start) {
        tags.set("Variant", "Chess960");
    }
    Ok((tags, start))
}

/// Reads to the end of the innermost variation. `open` has the line of each unclosed parenthesis.
fn variation(
    tokens: &mut impl Iterator<Item = Token>,
    start: &Position,
    open: &mut Vec<u64>,
) -> Result<Variation, Fault> {
    let mut read = Variation::default();
    let (mut before, mut position) = (start.clone(), start.clone());
    while let Some(Token { line, kind }) = tokens.next() {
        let fault = |cause| Err(Fault::new(line, cause));
        match (kind, read.plies.last_mut()) {
            (Kind::Word(word), _) => {
                let mv = parse_move(&word, &position).map_err(|cause| Fault::new(line, cause))?;
                let ply = Ply { line, mv, ..Ply::default() };
                (position, before) = (ply.played_in(&position), position);
                read.plies.push(ply);
            }
            (Kind::Comment(text), _) if text.trim().is_empty() => {}
            (Kind::Comment(text), Some(ply)) => ply.comments.push(text),
            (Kind::Comment(text), None) => read.comments.push(text),
            (Kind::Glyph(glyph), Some(ply)) => ply.glyphs.push(glyph),
            (Kind::Glyph(glyph), None) => read.comments.push(format!("${}", glyph.0)),
            (Kind::Open, None) => return fault("the variation follows no move"),
            (Kind::Open, _) if open.len() == MAX_VARIATION_DEPTH => {
                return fault("variations are nested too deeply");
            }
            (Kind::Open, Some(ply)) => {
                open.push(line);
                let other = variation(tokens, &before, open)?;
                if other.plies.is_empty() {
                    ply.comments.extend(other.comments);
                } else {
                    ply.variations.push(other);
                }
            }
            (Kind::Close, _) if open.pop().is_some() => return Ok(read),
            (Kind::Close, _) => return fault("the parenthesis closes no variation"),
            (Kind::Result(result), Some(ply)) => ply.comments.push(result.to_owned()),
            (Kind::Result(_) | Kind::Tag(_) | Kind::Unreadable(_), _) => {}
        }
    }
    open.pop().map_or(Ok(read), |line| Err(Fault::new(line, "the variation is not closed")))
}

/// `None` for a pass.
fn parse_move(word: &str, position: &Position) -> Result<Option<Move>, String> {
    if matches!(word, "--" | "Z0") && !position.in_check() {
        return Ok(None);
    }
    position.parse_move(word).map(Some).ok_or_else(|| {
        let side = if position.side_to_move() == Color::White { "White" } else { "Black" };
        let number = position.fullmove_number();
        format!("{} is illegal or ambiguous as {side}'s move {number}", excerpt(word))
    })
}
