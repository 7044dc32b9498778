//! Makes a game's tags agree with each other and with its movetext.

use std::collections::HashMap;

use super::game::{Pgn, Variation};
use super::tags::{Tag, Tags, has_chess960_castling, variant_name};
use super::tokens::{Kind, Token};
use super::words;
use crate::chess::Position;
use crate::formats::fault::{Fault, excerpt};

/// A game without moves. A value that a later one replaces becomes a comment.
pub fn parse(given: Vec<(u64, Tag)>) -> Result<Pgn, Fault> {
    let mut pgn = Pgn {
        tags: Tags::default(),
        start: Position::start(),
        main_line: Variation::default(),
        warnings: Vec::new(),
        damage: None,
    };
    let mut seen = HashMap::new();
    for (line, Tag { name, value }) in given {
        let key = name.to_ascii_lowercase();
        if let Some(old) = seen.insert(key.clone(), value.clone()).filter(|old| *old != value) {
            keep_replaced(&mut pgn, line, &name, &old, &value);
        }
        let fault = |cause: String| Fault::new(line, cause);
        match key.as_str() {
            "setup" => {}
            "fen" if matches!(value.trim(), "" | "?") => {}
            "fen" => {
                pgn.start = Position::from_fen(&value).map_err(|cause| fault(cause.to_string()))?;
                pgn.tags.set("SetUp", "1");
                pgn.tags.set("FEN", &pgn.start.to_fen());
            }
            "variant" => pgn.tags.set("Variant", variant_name(&value).map_err(fault)?),
            "result" if matches!(value.trim(), "" | "?") => {}
            "result" => pgn.tags.set("Result", words::result(&value).unwrap_or(&value)),
            _ => pgn.tags.set(&name, &value),
        }
    }
    if has_chess960_castling(&pgn.start) {
        pgn.tags.set("Variant", "Chess960");
    }
    Ok(pgn)
}

/// Takes in the result after the moves, which wins over the tag unless it is `*`.
pub fn set_result(pgn: &mut Pgn, line: u64, result: &str) {
    let tagged = pgn.tags.result().to_owned();
    if result != "*" && result != tagged {
        if tagged != "*" {
            keep_replaced(pgn, line, "Result", &tagged, result);
        }
        pgn.tags.set("Result", result);
    }
}

/// Forfeits are written `0-0` or `+/-`, which only the `Result` tag tells from castling or a symbol.
pub fn remove_forfeit(tags: &Tags, movetext: &mut Vec<Token>) {
    let last = movetext.iter().rposition(|token| !matches!(token.kind, Kind::Comment));
    let is_result = |&at: &usize| words::plain(&movetext[at].text) == words::plain(tags.result());
    if let Some(at) = last.filter(is_result) {
        movetext.remove(at);
    }
}

fn keep_replaced(pgn: &mut Pgn, line: u64, name: &str, old: &str, new: &str) {
    let (shown_old, shown_new) = (excerpt(old), excerpt(new));
    let cause =
        format!("{name} is both {shown_old} and {shown_new}; the first is kept as a comment");
    pgn.warnings.push(Fault::new(line, cause));
    pgn.main_line.comments.push(format!("{name}: {old}"));
}
