//! Games at a fixed number of nodes a move, played within this process.

mod adjudication;
pub mod book;
pub mod duel;
pub mod game;
mod inner_nodes;
pub mod opening;
pub mod player;
pub mod quick;
pub mod selfplay;
pub mod tablebase;

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use clap::Args;
use fastrand::Rng;

use self::book::Book;
use crate::arguments::{count, number_in, share};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Games")]
pub struct Rules {
    /// Nodes after which a search starts no further iteration
    #[arg(long, default_value_t = 1000, value_parser = count)]
    pub nodes: usize,
    /// The least search depth of the inner nodes that are recorded
    #[arg(long, default_value_t = 4, value_name = "DEPTH")]
    pub inner_depth: u8,
    /// Random plies at the start; half of the games get one more
    #[arg(long, default_value_t = 8, value_parser = number_in(0..=60usize), value_name = "PLIES")]
    pub random_plies: usize,
    /// Plies after those, each drawn from the few moves that look about the best
    #[arg(long, default_value_t = 0, value_parser = number_in(0..=60usize), value_name = "PLIES")]
    pub varied_plies: usize,
    /// An EPD file of positions that this share of the games start from instead; may be repeated
    #[arg(long = "book", value_parser = Book::from_flag, value_name = "FILE[=SHARE]")]
    pub books: Vec<Book>,
    /// Varied plies after a book's position; half of the games first get a random one
    #[arg(long, default_value_t = 4, value_parser = number_in(0..=60usize), value_name = "PLIES")]
    pub book_plies: usize,
    /// The share of games without a book that start from double Chess960
    #[arg(long, default_value_t = 0.15, value_parser = share, value_name = "SHARE")]
    pub chess960: f64,
    /// The share of games that are played to the end, without adjudication
    #[arg(long, default_value_t = 0.1, value_parser = share, value_name = "SHARE")]
    pub play_out: f64,
    /// The score from which a game is adjudicated as won
    #[arg(long, default_value_t = 750, value_parser = number_in(1..=10_000i32), value_name = "SCORE")]
    pub win_score: i32,
}

/// A seed for the `index`th part of a seeded job.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(index)).u64(..)
}

/// Hands out the random numbers of each game, which do not depend on the thread that plays it.
pub(crate) struct Schedule {
    seed: u64,
    length: usize,
    next: AtomicUsize,
}

impl Schedule {
    /// Runs `work` on every thread. The first failure stops them all.
    pub(crate) fn run(
        seed: u64,
        length: usize,
        work: impl Fn(&Self) -> Result<()> + Sync,
    ) -> Result<()> {
        let schedule = Self { seed, length, next: AtomicUsize::new(0) };
        let stop = |_: &_| schedule.next.store(length, Ordering::Relaxed);
        rayon::broadcast(|_| work(&schedule).inspect_err(stop)).into_iter().collect()
    }

    pub(crate) fn next(&self) -> Option<Rng> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        (index < self.length).then(|| Rng::with_seed(derive_seed(self.seed, index as u64)))
    }
}
