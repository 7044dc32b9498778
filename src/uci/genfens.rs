//! `genfens`, by which OpenBench asks for openings.

use std::iter;
use std::path::PathBuf;

use bstr::ByteSlice;
use fastrand::Rng;

use super::words::{split_at_keyword, split_last_word, split_word, trim};
use super::{book, quoted};
use crate::engine::openings::{first_balanced, random_walk, start_position};
use crate::eval::Evaluation;
use crate::score::Score;
use crate::search::{Limits, SingleThreadSearch, Unobserved};

const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 2;
/// An opening whose score is beyond this is already decided.
const MAX_SCORE: Score = 200;
const JUDGING_NODES: u64 = 4_000;
const MAX_BOOK_POSITIONS: usize = 100_000;
const MAX_PATH_BYTES: usize = 4096;

#[derive(Debug)]
pub struct Genfens {
    count: u64,
    seed: u64,
    book: Option<PathBuf>,
    chess960: bool,
}

impl Genfens {
    /// Reads `N [seed S] [book PATH|None] [chess960]`.
    pub fn parse(arguments: &[u8]) -> Result<Self, String> {
        let (arguments, after_chess960) = split_at_keyword(arguments, "chess960");
        let (arguments, book) = split_at_keyword(arguments, "book");
        let (count, seed) = split_at_keyword(arguments, "seed");
        refuse_extra(after_chess960.unwrap_or_default())?;
        Ok(Self {
            count: parse_number(count)?,
            seed: seed.map_or(Ok(0), parse_number)?,
            book: book.map_or(Ok(None), parse_book)?,
            chess960: after_chess960.is_some(),
        })
    }

    /// Gives each line to `print` for as long as `keep_going` says so.
    pub fn run(
        &self,
        evaluation: Evaluation,
        keep_going: impl Fn() -> bool,
        print: impl Fn(String),
    ) -> Result<(), String> {
        let sample = |path| book::sample(path, MAX_BOOK_POSITIONS, !self.seed);
        let book = self.book.as_deref().map(sample).transpose()?;
        let plies = if book.is_some() { PLIES_FROM_BOOK } else { PLIES_FROM_START };
        let choose_start = |random: &mut Rng| match &book {
            Some(book) => book[random.u64(..book.len() as u64) as usize].clone(),
            None => start_position(self.chess960.into(), random),
        };
        let mut judge =
            SingleThreadSearch::new(evaluation, 1).map_err(|cause| cause.to_string())?;
        let mut random = Rng::with_seed(self.seed);
        let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
        let mut propose = || {
            let (start, plies) = (choose_start(&mut random), plies + usize::from(random.bool()));
            let game = random_walk(start, &mut random).nth(plies)?;
            let score = judge.search(&game, &limits, &mut Unobserved)?.score;
            Some((game, score))
        };
        for _ in (0..self.count).take_while(|_| keep_going()) {
            let opening = first_balanced(MAX_SCORE, &mut propose)
                .ok_or("the book's positions leave no game to play")?;
            print(format!("info string genfens {}", opening.to_fen()));
        }
        Ok(())
    }
}

fn parse_number(text: &[u8]) -> Result<u64, String> {
    let (word, extra) = split_word(text);
    let number = word.to_str_lossy().parse();
    let number = number.map_err(|_| format!("genfens needs a number, not {}", quoted(word)))?;
    refuse_extra(extra).map(|()| number)
}

/// OpenBench appends its user's words to the path, and a path may have spaces. So the path ends
/// where it names a file.
fn parse_book(text: &[u8]) -> Result<Option<PathBuf>, String> {
    let (first, extra) = split_word(text);
    let beginnings = iter::successors(Some(text), |text| Some(split_last_word(text).0));
    let mut beginnings = beginnings.take_while(|path| !path.is_empty());
    let path =
        beginnings.find(|path| path.len() <= MAX_PATH_BYTES && path.to_path_lossy().is_file());
    if first.eq_ignore_ascii_case(b"none") && path.is_none_or(|path| path == first) {
        return refuse_extra(extra).map(|()| None);
    }
    let path = path.unwrap_or(text);
    refuse_extra(trim(&text[path.len()..])).map(|()| Some(path.to_path_lossy().into_owned()))
}

fn refuse_extra(words: &[u8]) -> Result<(), String> {
    const USAGE: &str = "N seed S book PATH|None [chess960]";
    if words.is_empty() {
        return Ok(());
    }
    Err(format!("genfens does not understand {}; it takes {USAGE}", quoted(words)))
}
