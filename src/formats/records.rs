//! Tells EPD from PGN by a file's content.

use std::io::BufRead;

use super::epd;
use super::fault::Fault;
use super::lines::Lines;
use super::pgn::{self, Section};

/// How many lines of other text may come before the one that shows the format.
const MAX_TITLE_LINES: usize = 1000;

pub enum Record {
    Position(Box<epd::Epd>),
    Game(Box<pgn::Pgn>),
    Epilogue(pgn::Epilogue),
}

/// The records of an EPD, FEN or PGN file, one at a time.
pub fn read<'a>(input: impl BufRead + 'a) -> Box<dyn Iterator<Item = Result<Record, Fault>> + 'a> {
    let mut lines = Lines::new(input);
    let (mut opening, mut title_lines, mut is_pgn) = (Vec::new(), 0, false);
    for line in lines.by_ref() {
        let text = line.as_ref().map_or("?", |line| line.text.trim());
        if text.is_empty() {
            continue;
        }
        let mut is_settled = false;
        if !epd::is_comment(text) {
            title_lines += 1;
            is_pgn = pgn::starts_like_pgn(text);
            is_settled = is_pgn || has_board(text) || title_lines > MAX_TITLE_LINES;
        }
        opening.push(line);
        if is_settled {
            break;
        }
    }
    let lines = opening.into_iter().chain(lines);
    if !is_pgn {
        return Box::new(epd::from_lines(lines).map(|epd| Ok(Record::Position(Box::new(epd?)))));
    }
    Box::new(pgn::sections(lines).map(|section| {
        Ok(match section? {
            Section::Game(pgn) => Record::Game(pgn),
            Section::Epilogue(epilogue) => Record::Epilogue(epilogue),
        })
    }))
}

fn has_board(text: &str) -> bool {
    text.split_whitespace().any(|word| word.matches('/').count() == 7)
}
