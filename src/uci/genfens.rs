//! `genfens`, by which OpenBench asks for openings.

use std::io::BufReader;

use fastrand::Rng;

use super::quoted;
use super::words::split_at_keyword;
use crate::chess::Position;
use crate::engine::openings::{first_balanced, random_walk, start_position};
use crate::eval::Evaluation;
use crate::formats::epd;
use crate::score::Score;
use crate::search::{Limits, SingleThreadSearch, Unobserved};
use crate::sys::whole_file;

const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 2;
/// An opening whose score is beyond this is already decided.
const MAX_SCORE: Score = 200;
const JUDGING_NODES: u64 = 4_000;

#[derive(Debug)]
pub struct Genfens {
    count: u64,
    seed: u64,
    book: Option<String>,
    chess960: bool,
}

impl Genfens {
    /// Reads `N [seed S] [book PATH|None] [chess960]`.
    pub fn parse(arguments: &str) -> Result<Self, String> {
        let (arguments, chess960) = split_at_keyword(arguments, "chess960");
        let (arguments, book) = split_at_keyword(arguments, "book");
        let (count, seed) = split_at_keyword(arguments, "seed");
        let number = |text: &str| {
            text.parse().map_err(|_| format!("genfens needs a number, not {}", quoted(text)))
        };
        Ok(Self {
            count: number(count)?,
            seed: seed.map_or(Ok(0), number)?,
            book: book.filter(|path| !path.eq_ignore_ascii_case("none")).map(str::to_owned),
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
        let book = self.book.as_deref().map(read_book).transpose()?;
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

fn read_book(path: &str) -> Result<Vec<Position>, String> {
    let refusal = |cause: String| format!("cannot use the book {}: {cause}", quoted(path));
    let file = whole_file::open(path.as_ref()).map_err(|cause| refusal(cause.to_string()))?;
    let book: Vec<Position> = epd::read(BufReader::new(file))
        .map(|record| record.map(|record| record.position))
        .collect::<Result<_, _>>()
        .map_err(|fault| refusal(fault.to_string()))?;
    if book.is_empty() { Err(refusal("it is empty".to_owned())) } else { Ok(book) }
}
