//! A game's tag pairs.

use std::fmt;

use crate::chess::{Color, Position};
use crate::formats::fault::excerpt;

/// The tags that every game must have, in their order, and what stands for an unknown value.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
pub const QUOTES: [char; 3] = ['"', '“', '”'];

pub struct Tag {
    pub name: String,
    pub value: String,
}

impl Tag {
    /// Reads the tag that `text` starts with, and returns what follows it.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let text = text.strip_prefix('[')?.trim_start();
        let (name, text) = text.split_at(text.find([' ', '"', '“', ']'])?);
        if !name.starts_with(|first: char| first.is_alphanumeric()) {
            return None;
        }
        let name =
            name.replace(|it: char| !it.is_ascii_alphanumeric() && !"+#=:-".contains(it), "_");
        let name = if name.starts_with('_') { format!("X{name}") } else { name };
        let (value, rest) = escaped_value(text).or_else(|| unescaped_value(text))?;
        Some((Self { name, value }, rest))
    }
}

/// A value as the standard has it.
fn escaped_value(text: &str) -> Option<(String, &str)> {
    let mut letters = text.trim_start().strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match letters.next()? {
            '"' => break,
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            letter => value.push(letter),
        }
    }
    let rest = letters.as_str().trim_start().strip_prefix(']')?.trim_start();
    let closed_early = rest.ends_with("\"]") && !rest.starts_with('[');
    (!closed_early).then_some((value, rest))
}

/// Many programs escape nothing. The value then runs to the last bracket before the next tag.
fn unescaped_value(text: &str) -> Option<(String, &str)> {
    let is_joint = |&at: &usize| text[at + 2..].trim_start().starts_with('[');
    let next_tag = text.match_indices("\"]").map(|(at, _)| at).find(is_joint);
    let (value, rest) = text.split_at(next_tag.map(|at| at + 1).or_else(|| text.rfind(']'))?);
    let value = value.trim();
    let inner = value.strip_prefix(QUOTES).and_then(|value| value.strip_suffix(QUOTES));
    Some((inner.unwrap_or(value).to_owned(), &rest[1..]))
}

/// Always holds the seven required tags. Names match in any letter case.
pub struct Tags(Vec<Tag>);

impl Default for Tags {
    fn default() -> Self {
        Self(ROSTER.map(|(name, value)| Tag { name: name.into(), value: value.into() }).into())
    }
}

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| tag.value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        match self.0.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(name)) {
            Some(tag) => value.clone_into(&mut tag.value),
            None => self.0.push(Tag { name: name.to_owned(), value: value.to_owned() }),
        }
    }

    /// One of PGN's four results, or whatever else the file had, such as `0-0` for a forfeit.
    pub fn result(&self) -> &str {
        self.get("Result").unwrap_or("*")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    pub fn is_chess960(&self) -> bool {
        self.get("Variant") == Some("Chess960")
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Tag { name, value }| {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
        })
    }
}

/// The usual name for a `Variant` tag's value, if it is a game that we play.
pub fn variant_name(value: &str) -> Result<&'static str, String> {
    match value.to_lowercase().replace([' ', '-', '_'], "").as_str() {
        "" | "?" | "standard" | "chess" | "normal" | "classical" => Ok("Standard"),
        "fromposition" => Ok("From Position"),
        "chess960" | "960" | "frc" | "dfrc" | "freestyle" | "fischerandom" | "fischerrandom" => {
            Ok("Chess960")
        }
        _ => Err(format!("the variant {} is not chess or Chess960", excerpt(value))),
    }
}

/// Whether a side has a castling right that standard chess does not allow.
pub fn has_chess960_castling(position: &Position) -> bool {
    position.castling_rooks().into_iter().any(|rook| {
        let king = position.king(if rook.rank() == 0 { Color::White } else { Color::Black });
        king.file() != 4 || !matches!(rook.file(), 0 | 7)
    })
}
