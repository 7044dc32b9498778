//! The words of movetext as people type them: move numbers, moves and results.

use super::glyphs::Glyph;
use crate::chess::{Move, Position};

const NULL_MOVES: [&str; 6] = ["--", "Z0", "z0", "0000", "@@@@", "null"];
const DOTS: [char; 2] = ['.', '…'];

#[derive(Clone, Copy)]
pub struct MoveNumber {
    /// `None` for dots alone.
    pub value: Option<u32>,
    /// One before White's move, and more before Black's. Some books print none.
    pub dots: usize,
}

impl MoveNumber {
    pub fn parse(word: &str) -> Option<Self> {
        let digits = word.trim_end_matches(['.', '…', ' ']);
        let dots = word.matches('.').count() + 3 * word.matches('…').count();
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let value = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        (dots > 0 || value > Some(0)).then_some(Self { value, dots })
    }

    pub fn is_blacks(self) -> bool {
        self.dots > 1
    }
}

/// The length of the word that `text` starts with, which is never empty unless `text` is. A move
/// ends before its `!` or `?`, and a move number after its dots.
pub fn word_length(text: &str) -> usize {
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(DOTS);
    let after_suffix = text.trim_start_matches(['!', '?']);
    if after_dots.len() < after_digits.len() && !is_decimal(text, after_dots) {
        // `1. ... e5` has one number.
        let more_dots = after_dots.strip_prefix(' ').filter(|rest| rest.starts_with(DOTS));
        return text.len() - more_dots.unwrap_or(after_dots).trim_start_matches(DOTS).len();
    }
    if after_suffix.len() < text.len() {
        return text.len() - after_suffix.len();
    }
    let length = unbroken_length(text);
    spaced_result_length(text, length).unwrap_or(length)
}

/// Tells `0.35` from a move number with castling or a result glued to it, as in `9.0-0`.
fn is_decimal(text: &str, after_dots: &str) -> bool {
    let rest = after_dots.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &after_dots[..after_dots.len() - rest.len()];
    let is_fraction = digits.contains(|digit| digit != '0')
        && !rest.starts_with(|next| matches!(plain_letter(next), '-' | '/' | ':'));
    is_fraction || (text.starts_with("0.") && !digits.is_empty())
}

fn unbroken_length(text: &str) -> usize {
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    let end = pairs.find(|&(last, (at, next))| {
        let follows_check = at > 1 && matches!(last, '+' | '#') && matches!(next, '0'..='9' | '½');
        let starts_symbol = "±∓⩲⩱∞□".contains(next) && !matches!(last, '=' | '/');
        let ends_glyph = text.starts_with('$') && at > 1 && !next.is_ascii_digit();
        follows_check
            || starts_symbol
            || ends_glyph
            || next.is_whitespace()
            || "{}()[;$!?*".contains(next)
    });
    end.map_or(text.len(), |(_, (at, _))| at)
}

/// For a result such as `1 - 0`, whose first word has `length` bytes.
fn spaced_result_length(text: &str, length: usize) -> Option<usize> {
    let is_dash = |letter| matches!(plain_letter(letter), '-' | ':');
    let last = text[length..].strip_prefix(' ')?.strip_prefix(is_dash)?.strip_prefix(' ')?;
    let length = text.len() - last.len() + unbroken_length(last);
    result(&text[..length]).map(|_| length)
}

/// Undoes typesetting: figurines, dashes and the multiplication sign.
pub fn plain(text: &str) -> String {
    text.chars().filter(|letter| !matches!(letter, ' ' | '♙' | '♟')).map(plain_letter).collect()
}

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
    match plain(text).replace(':', "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

/// Whether a word is meant as a move, legal or not. To skip one would hand the turn to the wrong
/// side, so anything like a square counts: `Nf9`, or `Sf3` in German.
pub fn is_meant_as_move(word: &str) -> bool {
    let word = plain(word);
    let letters: Vec<char> = word.chars().chain([' ']).collect();
    let has_square = letters.windows(3).any(|three| {
        three[0].is_alphabetic() && three[1].is_ascii_digit() && !three[2].is_ascii_digit()
    });
    let castling = split_signs(&word).0.replace(['o', '0'], "O").replace('-', "");
    has_square || matches!(castling.as_str(), "OO" | "OOO") || NULL_MOVES.contains(&word.as_str())
}

/// A legal move, and what was glued to it.
#[derive(Default)]
pub struct TypedMove {
    /// `None` for a null move.
    pub mv: Option<Move>,
    pub glyphs: Vec<Glyph>,
    /// Signs that mean nothing to us.
    pub unknown: Option<String>,
}

impl TypedMove {
    pub fn parse(word: &str, position: &Position) -> Option<Self> {
        let word = plain(word).replace("e.p.", "");
        if NULL_MOVES.contains(&word.as_str()) {
            return (!position.in_check()).then(Self::default);
        }
        let (name, signs) = split_signs(&word);
        let mut typed = Self::default();
        let mv = position.parse_move(name.trim_end_matches("ep")).or_else(|| {
            typed.glyphs.push(Glyph::NOVELTY);
            position.parse_move(name.strip_suffix('N')?)
        })?;
        typed.mv = Some(mv);

        let signs = signs.trim_end_matches([',', '.']);
        let after_check = signs.trim_start_matches(['+', '#']);
        if !after_check.is_empty() {
            // In `Bb5+=` the plus belongs to the move if that gives check, and else to the symbol.
            let checked = signs.strip_prefix(['+', '#']).filter(|_| position.play(mv).in_check());
            match checked.into_iter().chain([signs, after_check]).find_map(Glyph::parse) {
                Some(glyph) => typed.glyphs.push(glyph),
                None => typed.unknown = Some(signs.to_owned()),
            }
        }
        Some(typed)
    }

    pub fn opens_a_game(word: &str) -> bool {
        Self::parse(word, &Position::start()).is_some_and(|typed| typed.mv.is_some())
    }
}

fn split_signs(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric()).len())
}
