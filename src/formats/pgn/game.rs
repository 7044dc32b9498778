//! A game with its tags, comments and variations.

use super::glyphs::Glyph;
use super::tags::Tags;
use crate::chess::{Move, Position};
use crate::formats::fault::Fault;

pub struct Pgn {
    pub tags: Tags,
    pub start: Position,
    pub main_line: Variation,
    /// What was not understood, or is in doubt. The main line is whole in spite of it.
    pub warnings: Vec<Fault>,
    /// Why the main line stops short. What follows is kept in comments or in a variation.
    pub damage: Option<Fault>,
}

/// The text after a file's last game. It comes apart from that game so that a reader of a pipe
/// need not wait for it.
pub struct Epilogue {
    pub comments: Vec<String>,
    pub warnings: Vec<Fault>,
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

impl Variation {
    /// Adds a comment after the last move, unless it is blank.
    pub fn add_comment(&mut self, text: String) {
        if !text.trim().is_empty() {
            self.plies.last_mut().map_or(&mut self.comments, |ply| &mut ply.comments).push(text);
        }
    }
}

impl Ply {
    pub fn san(&self, position: &Position) -> String {
        self.mv.map_or("--".to_owned(), |mv| position.to_san(mv))
    }

    pub fn played_in(&self, position: &Position) -> Position {
        self.mv.map_or_else(|| position.play_null(), |mv| position.play(mv))
    }
}
