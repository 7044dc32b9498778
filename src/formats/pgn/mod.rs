//! Games in Portable Game Notation. Reading is lenient and loses nothing; writing is strict.

mod game;
mod glyphs;
mod header;
mod movetext;
mod numbering;
mod reader;
mod split;
mod tags;
mod tokens;
mod words;
mod write;

pub use game::{Epilogue, Pgn, Ply, Variation};
pub use glyphs::Glyph;
pub use reader::read;
pub(super) use reader::{Section, sections};
pub use tags::{Tags, has_chess960_castling};
pub(super) use tokens::starts_like_pgn;
