//! A game with its tags, comments and variations.

use super::glyphs::Glyph;
use super::tags::Tags;
use crate::chess::{Move, Position};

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
