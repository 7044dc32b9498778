//! `genfens`, by which OpenBench asks for openings.

use std::path::PathBuf;

use bstr::ByteSlice;
use fastrand::Rng;

use super::words::split_at_keyword;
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
        let (arguments, chess960) = split_at_keyword(arguments, "chess960");
        let (arguments, book) = split_at_keyword(arguments, "book");
        let (count, seed) = split_at_keyword(arguments, "seed");
        let number = |text: &[u8]| {
            text.to_str_lossy()
                .parse()
                .map_err(|_| format!("genfens needs a number, not {}", quoted(text)))
        };
        Ok(Self {
            count: number(count)?,
            seed: seed.map_or(Ok(0), number)?,
            book: book
                .filter(|path| !path.eq_ignore_ascii_case(b"none"))
                .map(|path| path.to_path_lossy().into_owned()),
            chess960: chess960.is_some(),
        })
    }

    /// Gives each line to `print` for as long as `keep_going` says so.
    pub fn run(
        &self,
        evaluation: Evaluation,
        keep_going: impl Fn() -> bool,
        print: impl Fn(String),
    ) -> Result<(), String> {
        let book = self.book.as_deref().map(book::read).transpose()?;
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
