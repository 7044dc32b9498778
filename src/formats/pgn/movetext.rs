//! Turns tokens into legal moves. What is not understood is kept as a comment, with a warning.

use std::iter::Peekable;
use std::vec;

use super::game::{Pgn, Ply, Variation};
use super::numbering::Numbering;
use super::tokens::{Kind, Token};
use super::words::TypedMove;
use crate::chess::Position;
use crate::formats::fault::{Fault, excerpt};

/// Bounds the recursion, here and in everything that walks a game.
const MAX_VARIATION_DEPTH: usize = 200;

struct Parser {
    tokens: Peekable<vec::IntoIter<Token>>,
    /// The line of each parenthesis that is still open.
    open: Vec<u64>,
    warnings: Vec<Fault>,
    damage: Option<Fault>,
}

/// Adds the moves to a game that has only its tags.
pub fn parse(tokens: Vec<Token>, pgn: &mut Pgn) {
    let tokens = tokens.into_iter().peekable();
    let mut parser = Parser { tokens, open: Vec::new(), warnings: Vec::new(), damage: None };
    let numbering = Numbering::new(pgn.tags.get("FEN").is_none());
    parser.variation(&mut pgn.main_line, &pgn.start, numbering);
    let unclosed = parser.open.first().map(|&line| Fault::new(line, "the variation is not closed"));
    pgn.warnings.append(&mut parser.warnings);
    pgn.damage = parser.damage.or(unclosed);
}

impl Parser {
    /// Reads to the end of the innermost open variation, or of the main line.
    fn variation(&mut self, read: &mut Variation, start: &Position, mut numbering: Numbering) {
        let (mut before, mut position) = (start.clone(), start.clone());
        while let Some(token) = self.tokens.next() {
            match token.kind {
                Kind::Number(number) if numbering.accepts(number, self.tokens.peek()) => {
                    numbering.expect(number, &token.text);
                }
                Kind::Move => match self.ply(&token, &position, &mut numbering) {
                    Ok(ply) => {
                        (position, before) = (ply.played_in(&position), position);
                        read.plies.push(ply);
                    }
                    Err(rest) => return read.add_comment(rest),
                },
                Kind::Glyph(glyph) => match read.plies.last_mut() {
                    Some(ply) => ply.glyphs.push(glyph),
                    None => read.add_comment(format!("${}", glyph.0)),
                },
                Kind::Comment | Kind::Result(_) => read.add_comment(token.text),
                Kind::UnclosedComment => {
                    self.damage.get_or_insert(Fault::new(token.line, "the comment is not closed"));
                    read.add_comment(token.text);
                }
                Kind::Open => self.branch(token.line, read, &before, &numbering),
                Kind::Close if self.open.pop().is_some() => return,
                Kind::Redundant => {}
                _ => read.add_comment(self.prose(token)),
            }
        }
    }

    /// A move that cannot be played ends its line. The error is then the rest of that line.
    fn ply(
        &mut self,
        token: &Token,
        position: &Position,
        numbering: &mut Numbering,
    ) -> Result<Ply, String> {
        let (line, is_main_line) = (token.line, self.open.is_empty());
        let (number, is_misnumbered) = numbering.take(position);
        let turn =
            || format!("{:?}'s move {}", position.side_to_move(), position.fullmove_number());
        let written = || format!("{number} {}", token.text).trim_start().to_owned();
        let misnumbered = || format!("{} stands where {} is due", excerpt(&written()), turn());
        let cause = match TypedMove::parse(&token.text, position) {
            _ if is_misnumbered && !is_main_line => misnumbered(),
            None => format!("{} is illegal or ambiguous as {}", excerpt(&token.text), turn()),
            Some(TypedMove { mv, glyphs, unknown }) => {
                self.warnings.extend(is_misnumbered.then(|| Fault::new(line, misnumbered())));
                unknown.iter().for_each(|signs| self.warn_of_text(line, signs));
                let comments = unknown.into_iter().collect();
                return Ok(Ply { line, mv, glyphs, comments, variations: Vec::new() });
            }
        };
        if is_main_line {
            self.damage = Some(Fault::new(line, cause));
        } else {
            let cause = format!("{cause}; the rest of the variation is kept as a comment");
            self.warnings.push(Fault::new(line, cause));
        }
        Err(self.rest_as_text(written()))
    }

    /// Reads a variation on the last move of `read`, which was played in `before`.
    fn branch(&mut self, line: u64, read: &mut Variation, before: &Position, outer: &Numbering) {
        self.open.push(line);
        let is_too_deep = self.open.len() > MAX_VARIATION_DEPTH;
        let Some(ply) = read.plies.last_mut().filter(|_| !is_too_deep) else {
            let cause = if is_too_deep { "is nested too deeply" } else { "follows no move" };
            let cause = format!("the variation {cause}; it is kept as a comment");
            self.warnings.push(Fault::new(line, cause));
            return read.add_comment(format!("({})", self.rest_as_text(String::new())));
        };
        let (mut other, earlier_warnings) = (Variation::default(), self.warnings.len());
        self.variation(&mut other, before, outer.for_variation());
        if !other.plies.is_empty() {
            ply.variations.push(other);
        } else if self.warnings.len() > earlier_warnings {
            ply.comments.push(format!("({})", other.comments.join(" ").trim()));
        } else {
            ply.comments.append(&mut other.comments);
        }
    }

    /// Adds what is left of the current line to `text`, and closes the line.
    fn rest_as_text(&mut self, mut text: String) -> String {
        let mut nested = 0_usize;
        for token in self.tokens.by_ref() {
            match token.kind {
                Kind::Open => nested += 1,
                Kind::Close if nested > 0 => nested -= 1,
                Kind::Close if self.open.pop().is_some() => break,
                _ => {}
            }
            token.append_to(&mut text);
        }
        // The clocks and scores of these moves must not pass for those of the last legal one.
        text.replace("[%", "[ %")
    }

    /// Joins a run of unknown words, so that it gets one comment and one warning.
    fn prose(&mut self, first: Token) -> String {
        let mut text = first.text;
        while let Some(next) = self.tokens.next_if(|next| matches!(next.kind, Kind::Prose)) {
            next.append_to(&mut text);
        }
        self.warn_of_text(first.line, &text);
        text
    }

    fn warn_of_text(&mut self, line: u64, text: &str) {
        let cause = format!("{} is not understood; it is kept as a comment", excerpt(text));
        self.warnings.push(Fault::new(line, cause));
    }
}
