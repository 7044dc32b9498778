//! Tells EPD from PGN by a file's content.

use std::io::BufRead;

use super::fault::Fault;
use super::lines::{Lines, TextLine};
use super::{epd, pgn};
use crate::chess::Position;

/// How far into a file to look for a line that shows its format.
const OPENING_LINES: usize = 200;

pub enum Record {
    Position(epd::Epd),
    Game(pgn::Pgn),
}

#[derive(Clone, Copy)]
enum Format {
    Epd,
    Pgn,
}

/// The records of an EPD, FEN or PGN file, one at a time.
pub fn read<'a>(input: impl BufRead + 'a) -> Box<dyn Iterator<Item = Result<Record, Fault>> + 'a> {
    let mut lines = Lines::new(input);
    let mut opening = Vec::new();
    let format = lines.by_ref().take(OPENING_LINES).find_map(|line| {
        opening.push(line);
        format_shown_by(opening.last()?.as_ref().ok()?)
    });
    let lines = opening.into_iter().chain(lines);
    match format.unwrap_or(Format::Epd) {
        Format::Epd => Box::new(epd::from_lines(lines).map(|epd| epd.map(Record::Position))),
        Format::Pgn => Box::new(pgn::from_lines(lines).map(|pgn| pgn.map(Record::Game))),
    }
}

fn format_shown_by(line: &TextLine) -> Option<Format> {
    let text = line.text.trim();
    let is_board = |word: &str| word.matches('/').count() == 7;
    let is_tag = text.starts_with('[') && text.contains(['"', '“']);
    let moves = text.strip_prefix("1.").unwrap_or(text);
    let first_move = moves.trim_start().split([' ', '{', '(', ';']).next().unwrap_or_default();
    if epd::is_comment(text) {
        None
    } else if is_tag || text.starts_with('{') || Position::start().parse_san(first_move).is_some() {
        Some(Format::Pgn)
    } else {
        text.split_whitespace().any(is_board).then_some(Format::Epd)
    }
}
