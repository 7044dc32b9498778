//! Numeric annotation glyphs (NAGs), and the symbols that people type for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// Glyphs 1 to 6, which judge a move and may be written straight after it.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The other glyphs that have a symbol, which comes first, and other ways to type it.
const SYMBOLS: [(u8, &[&str]); 18] = [
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (22, &["⨀"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞"]),
    (132, &["⇆"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓"]),
    (146, &["N", "TN"]),
];

impl Glyph {
    pub const MISTAKE: Self = Self(2);
    pub const BLUNDER: Self = Self(4);
    pub const DUBIOUS: Self = Self(6);
    pub const NOVELTY: Self = Self(146);

    pub fn parse(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_prefix('$') {
            return number.parse().ok().map(Self);
        }
        let suffix = (1..).zip(SUFFIXES).find(|&(_, suffix)| suffix == text).map(|found| found.0);
        let symbol = || SYMBOLS.iter().find(|(_, ways)| ways.contains(&text)).map(|found| found.0);
        suffix.or_else(symbol).map(Self)
    }

    pub fn suffix(self) -> Option<&'static str> {
        SUFFIXES.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    /// As a book would print it, or else by its number.
    pub fn symbol(self) -> String {
        let symbol = || SYMBOLS.iter().find(|found| found.0 == self.0).map(|(_, ways)| ways[0]);
        self.suffix().or_else(symbol).map_or_else(|| format!("${}", self.0), str::to_owned)
    }
}
