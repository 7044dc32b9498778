//! Opening books: files of positions that some of the games start from.

use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rookery::internals::chess::{Game, Position};
use rookery::internals::formats::epd;

use crate::arguments;

#[derive(Clone, Debug)]
pub struct Book {
    /// At least one, and in none is the game over.
    positions: Arc<[Position]>,
    /// Of all games.
    share: f64,
}

impl Book {
    /// Reads the book that `FILE` or `FILE=SHARE` names.
    pub fn from_flag(text: &str) -> Result<Self, String> {
        let (path, share) = match text.rsplit_once('=') {
            Some((path, share)) => (path, arguments::share(share)?),
            None => (text, 1.0),
        };
        let positions = read_positions(path).map_err(|cause| format!("{path}: {cause}"))?;
        Ok(Self { positions, share })
    }

    /// The book for the next game, if any. Shares that add up to over 1 are scaled down.
    pub fn choose<'a>(books: &'a [Self], rng: &mut Rng) -> Option<&'a Self> {
        let total = books.iter().map(|book| book.share).reduce(|sum, share| sum + share)?;
        let mut draw = rng.f64() * total.max(1.0);
        books.iter().find(|book| {
            draw -= book.share;
            draw < 0.0
        })
    }

    pub fn random_position(&self, rng: &mut Rng) -> Position {
        self.positions[rng.u64(..self.positions.len() as u64) as usize].clone()
    }
}

fn read_positions(path: &str) -> Result<Arc<[Position]>> {
    let mut positions = Vec::new();
    for record in epd::read(BufReader::new(File::open(path)?)) {
        let epd::Epd { line, position, .. } = record?;
        ensure!(Game::new(position.clone()).outcome().is_none(), "line {line}: the game is over");
        positions.push(position);
    }
    ensure!(!positions.is_empty(), "it has no positions");
    Ok(positions.into())
}
