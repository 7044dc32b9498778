//! Writes a game, in lines of at most 79 columns where its words allow.

use std::fmt;

use super::game::{Epilogue, Pgn, Ply, Variation};
use super::words::result;
use crate::chess::{Color, Position};

const WIDTH: usize = 79;

/// Pieces of movetext, between any two of which a line may break.
#[derive(Default)]
struct Words(Vec<String>);

impl fmt::Display for Pgn {
    /// Ends with the blank line that separates games.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Words::default();
        words.variation(&self.main_line, &self.start);
        // Other readers would take a forfeit's `0-0` for castling, so only the tag has it.
        words.0.push(result(self.tags.result()).unwrap_or("*").to_owned());
        write!(f, "{}{words}", self.tags)
    }
}

impl fmt::Display for Epilogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Words::default();
        self.comments.iter().for_each(|text| words.comment(text));
        words.fmt(f)
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut column = WIDTH;
        for word in &self.0 {
            let width = word.chars().count();
            let fits = column + 1 + width <= WIDTH;
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
            column = if fits { column + 1 + width } else { width };
        }
        f.write_str("\n\n")
    }
}

impl Words {
    fn variation(&mut self, variation: &Variation, start: &Position) {
        variation.comments.iter().for_each(|text| self.comment(text));
        let mut position = start.clone();
        let mut follows_move = false;
        for ply in &variation.plies {
            self.ply(ply, &position, follows_move);
            follows_move = ply.comments.is_empty() && ply.variations.is_empty();
            position = ply.played_in(&position);
        }
    }

    fn ply(&mut self, ply: &Ply, position: &Position, follows_move: bool) {
        let number = match position.side_to_move() {
            Color::White => format!("{}. ", position.fullmove_number()),
            Color::Black if follows_move => String::new(),
            Color::Black => format!("{}... ", position.fullmove_number()),
        };
        let san = ply.san(position);
        let suffix = ply.glyphs.first().and_then(|glyph| glyph.suffix());
        self.0.push(format!("{number}{san}{}", suffix.unwrap_or_default()));
        let other_glyphs = ply.glyphs.iter().skip(suffix.is_some().into());
        self.0.extend(other_glyphs.map(|glyph| format!("${}", glyph.0)));
        ply.comments.iter().for_each(|text| self.comment(text));
        for variation in &ply.variations {
            let first = self.0.len();
            self.variation(variation, position);
            self.enclose(first, "(", ")");
        }
    }

    fn comment(&mut self, text: &str) {
        let first = self.0.len();
        for word in text.replace('}', ")").split_whitespace() {
            // At the start of a line these would read as an escape, a comment or a tag; and some
            // readers miss a command such as `[%clk 0:01:00]` if it is broken.
            let may_not_lead = word.starts_with(['%', ';', '[']);
            match self.0[first..].last_mut() {
                Some(last) if may_not_lead || is_in_command(last) => last.extend([" ", word]),
                _ => self.0.push(word.to_owned()),
            }
        }
        self.enclose(first, "{ ", " }");
    }

    /// Brackets the words from `first` on, if there are any.
    fn enclose(&mut self, first: usize, opening: &str, closing: &str) {
        if let Some(last) = self.0[first..].last_mut() {
            last.push_str(closing);
            self.0[first].insert_str(0, opening);
        }
    }
}

fn is_in_command(words: &str) -> bool {
    words.rsplit(' ').next().is_some_and(|last| last.starts_with("[%") && !last.ends_with(']'))
}
