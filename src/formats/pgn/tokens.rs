//! Cuts PGN into tokens. Each keeps its text, so that what is not understood can be written again.

use std::iter::Peekable;

use super::glyphs::Glyph;
use super::tags::{QUOTES, Tag};
use super::words::{self, MoveNumber, TypedMove};
use crate::formats::fault::Fault;
use crate::formats::lines::TextLine;

/// The most text that one game, and so one comment, may hold.
pub const MAX_GAME: usize = 1 << 20;

pub enum Kind {
    /// `None` if it cannot be read.
    Tag(Option<Tag>),
    Comment,
    UnclosedComment,
    Open,
    Close,
    Glyph(Glyph),
    Result(&'static str),
    Number(MoveNumber),
    /// Not yet known to be legal.
    Move,
    /// What the move before it already says: `e.p.`, or a check sign that stands apart.
    Redundant,
    /// Any other text outside a comment.
    Prose,
    Unreadable(Fault),
}

/// What stands before a token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    LineBreak,
    BlankLine,
}

pub struct Token {
    pub line: u64,
    pub gap: Gap,
    pub kind: Kind,
    /// As the file has it, but a comment without its marks.
    pub text: String,
}

impl Token {
    /// Adds the token to the text before it, spaced as in the file.
    pub fn append_to(&self, text: &mut String) {
        if self.gap != Gap::Nothing || matches!(self.kind, Kind::Comment) {
            text.push(' ');
        }
        text.push_str(&self.text);
    }
}

/// Reads a line only when a token is asked for, so that a game is answered as soon as it ends.
pub struct Tokens<L: Iterator> {
    lines: Peekable<L>,
    /// Without the spaces at its end.
    line: TextLine,
    /// Where the next token starts.
    column: usize,
    gap: Gap,
    is_after_tag: bool,
    returned: Option<Token>,
}

impl<L: Iterator<Item = Result<TextLine, Fault>>> Tokens<L> {
    pub fn new(lines: L) -> Self {
        Self {
            lines: lines.peekable(),
            line: TextLine { number: 0, text: String::new() },
            column: 0,
            gap: Gap::BlankLine,
            is_after_tag: false,
            returned: None,
        }
    }

    pub fn put_back(&mut self, token: Token) {
        self.returned = Some(token);
    }

    pub fn is_at_line_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether the line goes on with a move that White can start a game with.
    pub fn is_before_first_move(&self) -> bool {
        TypedMove::opens_a_game(&self.rest()[..words::word_length(self.rest())])
    }

    fn rest(&self) -> &str {
        &self.line.text[self.column..]
    }

    fn enter(&mut self, mut line: TextLine) {
        let gap = if self.line.text.is_empty() { Gap::BlankLine } else { Gap::LineBreak };
        line.text.truncate(line.text.trim_end().len());
        (self.line, self.column) = (line, 0);
        self.advance(0);
        self.gap = gap;
    }

    /// Moves past `length` bytes and the spaces after them, and returns those bytes.
    fn advance(&mut self, length: usize) -> String {
        let (taken, after) = self.rest().split_at(length);
        let (taken, spaces) = (taken.to_owned(), after.len() - after.trim_start().len());
        self.column += length + spaces;
        self.gap = if spaces > 0 { Gap::Space } else { Gap::Nothing };
        taken
    }

    /// Reads from an opening brace. One that is never closed ends where the next game starts.
    fn comment(&mut self) -> (Kind, String) {
        self.advance(1);
        let mut text = String::new();
        loop {
            let end = self.rest().find('}');
            let inside = self.advance(end.unwrap_or(self.rest().len()));
            if text.len() <= MAX_GAME {
                text.extend([&inside, " "]);
            }
            if end.is_some() {
                self.advance(1);
                return (Kind::Comment, text);
            }
            let is_after_blank = self.line.text.is_empty();
            let goes_on = |line: &TextLine| !is_first_tag(&line.text, is_after_blank);
            match self.lines.next_if(|line| line.as_ref().is_ok_and(goes_on)) {
                Some(Ok(line)) => self.enter(line),
                _ => return (Kind::UnclosedComment, text),
            }
        }
    }

    /// The length of the mark that makes the rest of the line a comment, if there is one.
    fn line_comment_mark(&self) -> Option<usize> {
        let marks = if self.gap >= Gap::LineBreak { &[";", "#", "//"][..] } else { &[";"] };
        marks.iter().find(|&mark| self.rest().starts_with(mark)).map(|mark| mark.len())
    }

    /// A tag, or a remark in square brackets among the moves. Also returns its length.
    fn bracket(&self) -> (Kind, usize) {
        let text = self.rest();
        let length = text.find(']').map_or(text.len(), |at| at + 1);
        let is_named = text[1..].trim_start().starts_with(char::is_alphabetic);
        let may_lack_quotes = is_named && (self.gap >= Gap::LineBreak || self.is_after_tag);
        if text.starts_with("[%") || !(may_lack_quotes || text[..length].contains(QUOTES)) {
            return (Kind::Prose, length);
        }
        match Tag::parse(text) {
            Some((tag, rest)) => (Kind::Tag(Some(tag)), text.len() - rest.len()),
            None => (Kind::Tag(None), text.len()),
        }
    }

    fn token_in_line(&mut self) -> (Kind, String) {
        if let Some(length) = self.line_comment_mark() {
            self.advance(length);
            return (Kind::Comment, self.advance(self.rest().len()));
        }
        let (kind, length) = match self.rest().as_bytes()[0] {
            b'{' => return self.comment(),
            b'[' => self.bracket(),
            b'(' => (Kind::Open, 1),
            b')' => (Kind::Close, 1),
            b'}' => (Kind::Prose, 1),
            _ => {
                let length = words::word_length(self.rest());
                (classify(&self.rest()[..length]), length)
            }
        };
        (kind, self.advance(length))
    }
}

impl<L: Iterator<Item = Result<TextLine, Fault>>> Iterator for Tokens<L> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if self.returned.is_some() {
            return self.returned.take();
        }
        while self.is_at_line_end() {
            match self.lines.next()? {
                // The standard's escape, for lines that a reader is to skip.
                Ok(next) if next.text.trim_start().starts_with('%') => {}
                Ok(next) => self.enter(next),
                Err(fault) => {
                    let (line, kind) = (fault.line, Kind::Unreadable(fault));
                    return Some(Token { line, gap: Gap::LineBreak, kind, text: String::new() });
                }
            }
        }
        let (line, gap) = (self.line.number, self.gap);
        let (kind, text) = self.token_in_line();
        self.is_after_tag = matches!(kind, Kind::Tag(_));
        Some(Token { line, gap, kind, text })
    }
}

/// Whether a line starts with a tag, a comment or the first move of a game.
pub fn starts_like_pgn(line: &str) -> bool {
    let line = TextLine { number: 1, text: line.to_owned() };
    let mut tokens = Tokens::new([Ok(line)].into_iter());
    let first = tokens.find(|token| !matches!(token.kind, Kind::Number(_)));
    first.is_some_and(|Token { kind, text, gap, .. }| match kind {
        Kind::Tag(_) => text.contains(QUOTES),
        Kind::Comment | Kind::UnclosedComment => true,
        // A move after a number shows PGN even if it is illegal. A numbered FEN does not.
        Kind::Move => TypedMove::opens_a_game(&text) || (gap < Gap::LineBreak && text.len() < 10),
        _ => false,
    })
}

fn is_first_tag(text: &str, is_after_blank: bool) -> bool {
    let text = text.trim();
    let may_be_first = is_after_blank || text.starts_with("[Event ");
    may_be_first && text.ends_with("\"]") && Tag::parse(text).is_some()
}

fn classify(word: &str) -> Kind {
    if let Some(number) = MoveNumber::parse(word) {
        Kind::Number(number)
    } else if let Some(result) = words::result(word) {
        Kind::Result(result)
    } else if let Some(glyph) = Glyph::parse(&words::plain(word)) {
        Kind::Glyph(glyph)
    } else if matches!(word, "e.p." | "e.p" | "ep" | "+" | "++" | "#" | ",") {
        Kind::Redundant
    } else if words::is_meant_as_move(word) {
        Kind::Move
    } else {
        Kind::Prose
    }
}
