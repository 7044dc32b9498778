//! Splitting a command line at words. A line is bytes, since a path in it need not be UTF-8.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bstr::ByteSlice;

pub fn trim(text: &[u8]) -> &[u8] {
    text.trim_with(char::is_whitespace)
}

/// The first word and the rest of a trimmed text.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let rest = text.trim_start_with(|letter| !letter.is_whitespace());
    (&text[..text.len() - rest.len()], rest.trim_start_with(char::is_whitespace))
}

/// The rest and the last word of a trimmed text.
pub fn split_last_word(text: &[u8]) -> (&[u8], &[u8]) {
    let rest = text.trim_end_with(|letter| !letter.is_whitespace());
    (trim(rest), &text[rest.len()..])
}

/// The trimmed text before the first `keyword` and, if it is there, the text after it.
pub fn split_at_keyword<'a>(text: &'a [u8], keyword: &str) -> (&'a [u8], Option<&'a [u8]>) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.eq_ignore_ascii_case(keyword.as_bytes()) {
            return (trim(&text[..text.len() - rest.len()]), Some(after));
        }
        rest = after;
    }
    (text, None)
}

pub fn parse_in_range<T: FromStr + PartialOrd + Display>(
    word: &[u8],
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    let number = word.to_str_lossy().parse().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| format!("it takes a whole number from {} to {}", range.start(), range.end()))
}
