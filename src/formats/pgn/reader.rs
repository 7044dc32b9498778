//! The games of a file, one at a time.

use std::io::BufRead;

use super::game::Pgn;
use super::{parse, split, tokens};
use crate::formats::fault::Fault;
use crate::formats::lines::{Lines, TextLine};

pub fn read(input: impl BufRead) -> impl Iterator<Item = Result<Pgn, Fault>> {
    from_lines(Lines::new(input))
}

pub fn from_lines(
    lines: impl Iterator<Item = Result<TextLine, Fault>>,
) -> impl Iterator<Item = Result<Pgn, Fault>> {
    let mut tokens = tokens::Tokens::new(lines);
    std::iter::from_fn(move || split::next_game(&mut tokens)).map(|text| parse::game(text?))
}
