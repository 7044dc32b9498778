//! Games in Portable Game Notation. Reading is lenient, and writing is strict.

mod game;
mod glyphs;
mod parse;
mod reader;
mod split;
mod tags;
mod tokens;
mod write;

pub use game::{Pgn, Ply, Variation};
pub use glyphs::Glyph;
pub(super) use reader::from_lines;
pub use reader::read;
pub use tags::{Tags, has_chess960_castling};
