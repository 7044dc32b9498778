//! `rookery bench`.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use super::resources::Resources;
use super::{Outcome, progress};
use crate::chess::{Game, Position};
use crate::engine::bench;
use crate::eval::Evaluation;
use crate::search::{Limits, Signals};
use crate::uci::Bench;

#[derive(clap::Args)]
pub struct Arguments {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = bench::DEFAULT_DEPTH)]
    #[arg(value_parser = clap::value_parser!(i32).range(1..=i64::from(bench::MAX_DEPTH)))]
    depth: i32,
    #[command(flatten)]
    resources: Resources,
    /// In place of the flags, as in Stockfish: HASH THREADS LIMIT default|FILE
    /// depth|nodes|movetime|perft|eval. Any number of them may be left off the end
    #[arg(value_name = "ARGUMENT", conflicts_with_all = ["depth", "threads", "hash"])]
    words: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if !arguments.words.is_empty() {
        return run_as_stockfish(&arguments.words.join(OsStr::new(" ")));
    }
    let mut engine = arguments.resources.engine()?;
    let bar = progress::bar(bench::positions().count() as u64);
    let (games, limits) = (bench::positions().map(Game::new), Limits::to_depth(arguments.depth));
    let totals = bench::run(&mut engine, bar.wrap_iter(games), limits, &Signals::new(false));
    drop(bar);
    Ok(writeln!(io::stdout(), "{totals}")?)
}

fn run_as_stockfish(words: &OsStr) -> Outcome {
    let bench = Bench::parse(words.as_encoded_bytes())?;
    let games = bench.games(Game::new(Position::start()))?;
    let bar = progress::bar(games.len() as u64);
    let mut lines = Vec::new();
    let games = bar.wrap_iter(games.into_iter());
    bench.run(games, Evaluation::embedded()?, &Signals::new(false), |line| lines.push(line))?;
    drop(bar);
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}
