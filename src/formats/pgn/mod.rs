//! Games in Portable Game Notation. Reading is lenient, and writing is strict.

mod glyphs;
mod parse;
mod split;
mod tags;
mod tokens;
mod write;

use super::Fault;
use super::lines::Line;
use crate::chess::{Move, Position};
pub use glyphs::Glyph;
pub use tags::{Tags, has_chess960_castling};

pub struct Pgn {
    pub tags: Tags,
    pub start: Position,
    pub main_line: Variation,
}

#[derive(Default)]
pub struct Variation {
    /// Those before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

#[derive(Default)]
pub struct Ply {
    /// Where the file has it.
    pub line: u64,
    /// `None` passes, as annotators do to show a threat.
    pub mv: Option<Move>,
    pub glyphs: Vec<Glyph>,
    pub comments: Vec<String>,
    /// What could have been played instead.
    pub variations: Vec<Variation>,
}

impl Ply {
    pub fn played_in(&self, position: &Position) -> Position {
        self.mv.map_or_else(|| position.play_null(), |mv| position.play(mv))
    }
}

pub(super) fn from_lines(
    lines: impl Iterator<Item = Result<Line, Fault>>,
) -> impl Iterator<Item = Result<Pgn, Fault>> {
    let mut tokens = tokens::Tokens::new(lines);
    std::iter::from_fn(move || split::next_game(&mut tokens)).map(|text| parse::game(text?))
}
