//! Which search to explain.

use super::{Ordering, Uniform};
use crate::chess::{Game, Position};
use crate::score::Score;
use crate::search::Driver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Every move of every position; implies --exact
    Minimax,
    /// Fail-soft alpha-beta; implies --exact
    Alphabeta,
    /// Principal variation search
    Pvs,
    /// MTD(f): zero-window searches from the last iteration's value
    Mtdf,
    /// SSS*: zero-window searches from plus infinity
    Sss,
}

/// A position, with the positions that led to it.
#[derive(Clone, Debug)]
pub struct Opening {
    pub(super) game: Game,
    pub(super) earlier: Vec<Position>,
}

impl Opening {
    pub fn new(position: Position) -> Self {
        Self { game: Game::new(position), earlier: Vec::new() }
    }

    /// Plays moves in UCI or algebraic notation. Move numbers are skipped.
    pub fn after(mut self, moves: &str) -> Result<Self, String> {
        let is_numbering = |letter: char| letter.is_ascii_digit() || letter == '.';
        for word in moves.split_whitespace() {
            let text = match word.rsplit_once('.') {
                Some((number, text)) if number.chars().all(is_numbering) => text,
                _ => word,
            };
            if text.is_empty() {
                continue;
            }
            let position = self.position().clone();
            let mv = position.parse_move(text);
            let refusal = || format!("{text} is not a legal move in {}", position.to_fen());
            self.game.play(mv.ok_or_else(refusal)?);
            self.earlier.push(position);
        }
        Ok(self)
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }
}

#[derive(Clone, Debug)]
pub enum Subject {
    Chess(Box<Opening>),
    Uniform(Uniform),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub subject: Subject,
    pub depth: i32,
    pub algorithm: Algorithm,
    pub exact: bool,
    pub ordering: Ordering,
    /// Where exact MTD(f) starts its last iteration, instead of at the value of the one before.
    pub guess: Option<Score>,
    /// How many nodes to keep for a picture.
    pub drawn_nodes: usize,
}

impl Request {
    /// The search that plays, with nothing kept for a picture.
    pub fn new(subject: Subject, depth: i32) -> Self {
        Self {
            subject,
            depth,
            algorithm: Algorithm::Pvs,
            exact: false,
            ordering: Ordering::PLAY,
            guess: None,
            drawn_nodes: 0,
        }
    }

    /// The driver of the search that plays, or `None` for a textbook algorithm.
    pub(super) fn driver(&self) -> Option<Driver> {
        match self.algorithm {
            _ if self.exact || matches!(self.subject, Subject::Uniform(_)) => None,
            Algorithm::Minimax | Algorithm::Alphabeta => None,
            Algorithm::Pvs => Some(Driver::Pvs),
            Algorithm::Mtdf => Some(Driver::Mtdf),
            Algorithm::Sss => Some(Driver::Sss),
        }
    }

    pub fn is_exact(&self) -> bool {
        self.driver().is_none()
    }
}
