//! Cuts PGN into tokens. Whatever is not understood becomes a word, for the parser to refuse.

use std::iter::Peekable;

use super::Glyph;
use super::tags::Tag;
use crate::formats::Fault;
use crate::formats::lines::TextLine;

/// The most text that one game, and so one comment, may hold.
pub const MAX_GAME: usize = 1 << 20;

pub enum Kind {
    /// `None` if it cannot be read.
    Tag(Option<Tag>),
    Comment(String),
    Open,
    Close,
    Glyph(Glyph),
    Result(&'static str),
    Word(String),
    Unreadable(Fault),
}

pub struct Token {
    pub line: u64,
    pub kind: Kind,
}

impl Token {
    /// About as many bytes as it took in the file.
    pub fn size(&self) -> usize {
        1 + match &self.kind {
            Kind::Tag(Some(tag)) => tag.name.len() + tag.value.len(),
            Kind::Comment(text) | Kind::Word(text) => text.len(),
            _ => 0,
        }
    }
}

/// Reads a line only when a token is asked for, so that a game is answered as soon as it ends.
pub struct Tokens<L: Iterator> {
    lines: Peekable<L>,
    line: TextLine,
    /// How much of the line has been read.
    column: usize,
    returned: Option<Token>,
}

impl<L: Iterator<Item = Result<TextLine, Fault>>> Tokens<L> {
    pub fn new(lines: L) -> Self {
        let line = TextLine { number: 0, text: String::new() };
        Self { lines: lines.peekable(), line, column: 0, returned: None }
    }

    pub fn put_back(&mut self, token: Token) {
        self.returned = Some(token);
    }

    pub fn is_before_comment(&self) -> bool {
        self.rest().starts_with(['{', ';'])
    }

    fn rest(&self) -> &str {
        self.line.text[self.column..].trim()
    }

    /// Moves on until only `length` bytes of `rest` are left.
    fn leave(&mut self, length: usize) {
        self.column = self.line.text.trim_end().len() - length;
    }

    /// Reads on from an opening brace. One that is never closed ends where the next game starts.
    fn comment(&mut self) -> Kind {
        let (line, mut text) = (self.line.number, String::new());
        loop {
            let rest = self.rest();
            let (inside, after) = rest.split_once('}').map_or((rest, None), |(a, b)| (a, Some(b)));
            if text.len() <= MAX_GAME {
                text.extend([inside, " "]);
            }
            if let Some(after) = after {
                self.leave(after.len());
                return Kind::Comment(text);
            }
            self.leave(0);
            let is_after_blank = self.line.text.trim().is_empty();
            let goes_on = |line: &TextLine| !starts_game(&line.text, is_after_blank);
            match self.lines.next_if(|line| line.as_ref().is_ok_and(goes_on)) {
                Some(Ok(line)) => (self.line, self.column) = (line, 0),
                _ => return Kind::Unreadable(Fault::new(line, "the comment is not closed")),
            }
        }
    }
}

impl<L: Iterator<Item = Result<TextLine, Fault>>> Iterator for Tokens<L> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        while self.returned.is_none() {
            let line = self.line.number;
            if self.rest().is_empty() {
                match self.lines.next()? {
                    Ok(next) if next.text.trim_start().starts_with(['%', '#']) => {}
                    Ok(next) => (self.line, self.column) = (next, 0),
                    Err(fault) => {
                        return Some(Token { line: fault.line, kind: Kind::Unreadable(fault) });
                    }
                }
            } else if let Some(inside) = self.rest().strip_prefix('{') {
                self.leave(inside.len());
                return Some(Token { line, kind: self.comment() });
            } else {
                let (kind, rest) = first_token(self.rest());
                self.leave(rest.len());
                self.returned = kind.map(|kind| Token { line, kind });
            }
        }
        self.returned.take()
    }
}

fn starts_game(text: &str, is_after_blank: bool) -> bool {
    let text = text.trim();
    let may_be_first = is_after_blank || text.starts_with("[Event ");
    may_be_first && text.ends_with("\"]") && Tag::parse(text).is_some()
}

/// The token that `text` starts with, unless it means nothing, and what follows it.
fn first_token(text: &str) -> (Option<Kind>, &str) {
    let (kind, rest) = match text.split_at_checked(1) {
        Some(("[", _)) => match Tag::parse(text) {
            Some((tag, rest)) => (Kind::Tag(Some(tag)), rest),
            None => (Kind::Tag(None), ""),
        },
        Some((";", comment)) => (Kind::Comment(comment.to_owned()), ""),
        Some(("(", rest)) => (Kind::Open, rest),
        Some((")", rest)) => (Kind::Close, rest),
        _ => {
            let (word, rest) = text.split_at(word_length(text));
            return (classify(word), rest);
        }
    };
    (Some(kind), rest)
}

/// At least one character. A move ends before its `!` or `?`, and a move number after its dots.
fn word_length(text: &str) -> usize {
    let after_dots = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_suffix = text.trim_start_matches(['!', '?']);
    if after_dots.starts_with(['.', '…']) {
        text.len() - after_dots.trim_start_matches(['.', '…']).len()
    } else if after_suffix.len() < text.len() {
        text.len() - after_suffix.len()
    } else {
        let ends_word = |letter: char| letter.is_whitespace() || "{()[;$!?*±∓⩲⩱∞□".contains(letter);
        let end = text.char_indices().skip(1).find(|&(_, letter)| ends_word(letter));
        end.map_or(text.len(), |(at, _)| at)
    }
}

fn classify(word: &str) -> Option<Kind> {
    let is_move_number = word.chars().all(|letter| matches!(letter, '0'..='9' | '.' | '…'));
    if is_move_number || matches!(word, "e.p." | "e.p" | "ep") {
        return None;
    }
    let word: String = word.chars().map(plain_letter).collect();
    let known = result(&word).map(Kind::Result).or_else(|| Glyph::parse(&word).map(Kind::Glyph));
    Some(known.unwrap_or(Kind::Word(word)))
}

/// Undoes typesetting: figurines, dashes and the multiplication sign.
fn plain_letter(letter: char) -> char {
    match letter {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '‐'..='—' | '−' => '-',
        '×' => 'x',
        _ => letter,
    }
}

/// The standard spelling of a game's result.
pub fn result(text: &str) -> Option<&'static str> {
    match text.chars().map(plain_letter).collect::<String>().replace(' ', "").as_str() {
        "1-0" | "1:0" => Some("1-0"),
        "0-1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "½-½" | "½:½" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
