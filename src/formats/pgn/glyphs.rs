//! Numeric annotation glyphs (NAGs), and the symbols that people type for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// Glyphs 1 to 6, which judge a move and may be written straight after it.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Glyph {
    pub const MISTAKE: Self = Self(2);
    pub const BLUNDER: Self = Self(4);
    pub const DUBIOUS: Self = Self(6);

    pub fn parse(text: &str) -> Option<Self> {
        Some(Self(match text {
            "□" => 7,
            "=" => 10,
            "∞" => 13,
            "+=" | "+/=" | "⩲" => 14,
            "=+" | "=/+" | "⩱" => 15,
            "+/-" | "±" => 16,
            "-/+" | "∓" => 17,
            "+-" => 18,
            "-+" => 19,
            "N" => 146,
            _ => match text.strip_prefix('$') {
                Some(number) => number.parse().ok()?,
                None => SUFFIXES.iter().position(|&suffix| suffix == text)? as u8 + 1,
            },
        }))
    }

    pub fn suffix(self) -> Option<&'static str> {
        SUFFIXES.get(usize::from(self.0).checked_sub(1)?).copied()
    }
}
