//! Files with one position a line: a FEN, with or without counters, then any EPD operations.

use std::io::BufRead;

use super::fault::Fault;
use super::lines::{Lines, TextLine};
use crate::chess::Position;

pub struct Epd {
    pub line: u64,
    pub position: Position,
    pub operations: Vec<Operation>,
}

/// Such as `bm Qg6` or `id "WAC.001"`.
pub struct Operation {
    /// In lower case.
    pub code: String,
    /// Without quotation marks.
    pub operands: String,
}

pub fn read(input: impl BufRead) -> impl Iterator<Item = Result<Epd, Fault>> {
    from_lines(Lines::new(input))
}

pub(super) fn from_lines(
    lines: impl Iterator<Item = Result<TextLine, Fault>>,
) -> impl Iterator<Item = Result<Epd, Fault>> {
    let is_record = |line: &TextLine| !line.text.trim().is_empty() && !is_comment(&line.text);
    lines.filter(move |line| line.as_ref().map_or(true, is_record)).map(|line| {
        let line = line?;
        Epd::parse(&line).map_err(|cause| Fault::new(line.number, cause))
    })
}

pub(super) fn is_comment(text: &str) -> bool {
    ["#", "//", ";", "%"].iter().any(|mark| text.trim_start().starts_with(mark))
}

impl Epd {
    pub fn operands(&self, code: &str) -> Option<&str> {
        find(&self.operations, code)
    }

    fn parse(line: &TextLine) -> Result<Self, String> {
        let clauses = split_clauses(&out_of_cell(line.text.trim()))?;
        let mut words = clauses[0].split_whitespace().peekable();
        let mut fields: Vec<&str> = words.by_ref().take(4).collect();
        let is_counter = |word: &&str| word.starts_with(|first| matches!(first, '0'..='9' | '-'));
        fields.extend(std::iter::from_fn(|| words.next_if(is_counter)).take(2));

        let first_operation = words.collect::<Vec<_>>().join(" ");
        let operations = std::iter::once(&first_operation).chain(&clauses[1..]);
        let operations: Vec<_> = operations.filter_map(|text| Operation::parse(text)).collect();
        if find(&operations, "moves").is_some() {
            return Err("moves cannot follow a FEN; use PGN for games".to_owned());
        }
        if fields.len() == 4 {
            fields.push(find(&operations, "hmvc").unwrap_or("0"));
            fields.push(find(&operations, "fmvn").unwrap_or("1"));
        }
        if !fields.first().is_some_and(|board| board.contains('/')) {
            return Err("the line does not start with a FEN".to_owned());
        }
        let position = Position::from_fen(&fields.join(" ")).map_err(|cause| cause.to_string())?;
        Ok(Self { line: line.number, position, operations })
    }
}

impl Operation {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (code, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (!code.is_empty())
            .then(|| Self { code: code.to_lowercase(), operands: operands.trim().to_owned() })
    }
}

fn find<'a>(operations: &'a [Operation], code: &str) -> Option<&'a str> {
    operations.iter().find(|operation| operation.code == code).map(|found| found.operands.as_str())
}

/// Undoes the quoting that a spreadsheet gives to a whole line.
fn out_of_cell(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| text.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// Splits at the semicolons outside quotation marks, and drops the marks. Never empty.
fn split_clauses(text: &str) -> Result<Vec<String>, String> {
    let (mut clauses, mut clause) = (Vec::new(), String::new());
    let mut is_quoted = false;
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if is_quoted => clause.push(letters.next_if_eq(&'"').unwrap_or(letter)),
            '"' | '“' | '”' => is_quoted = !is_quoted,
            ';' if !is_quoted => clauses.push(std::mem::take(&mut clause)),
            _ => clause.push(letter),
        }
    }
    clauses.push(clause);
    if is_quoted { Err("a quotation mark is not closed".to_owned()) } else { Ok(clauses) }
}
