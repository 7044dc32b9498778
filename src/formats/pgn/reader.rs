//! The games of a file, one at a time.

use std::io::BufRead;

use super::game::{Epilogue, Pgn};
use super::split::{self, GameText};
use super::tokens::Tokens;
use super::{header, movetext};
use crate::formats::fault::Fault;
use crate::formats::lines::{Lines, TextLine};

pub enum Section {
    Game(Box<Pgn>),
    Epilogue(Epilogue),
}

/// The games alone.
pub fn read(input: impl BufRead) -> impl Iterator<Item = Result<Pgn, Fault>> {
    sections(Lines::new(input)).filter_map(|section| match section {
        Ok(Section::Game(pgn)) => Some(Ok(*pgn)),
        Ok(Section::Epilogue(_)) => None,
        Err(fault) => Some(Err(fault)),
    })
}

pub fn sections(
    lines: impl Iterator<Item = Result<TextLine, Fault>>,
) -> impl Iterator<Item = Result<Section, Fault>> {
    let mut tokens = Tokens::new(lines);
    std::iter::from_fn(move || split::next_game(&mut tokens)).map(|text| parse(text?))
}

fn parse(mut text: GameText) -> Result<Section, Fault> {
    let mut pgn = header::parse(text.tags)?;
    match text.result {
        Some((line, result)) => header::set_result(&mut pgn, line, result),
        None if pgn.tags.result() == "*" => {}
        None => header::remove_forfeit(&pgn.tags, &mut text.movetext),
    }
    movetext::parse(text.movetext, &mut pgn);
    pgn.warnings.sort_by_key(|warning| warning.line);
    Ok(if text.is_game {
        Section::Game(Box::new(pgn))
    } else {
        Section::Epilogue(Epilogue { comments: pgn.main_line.comments, warnings: pgn.warnings })
    })
}
