//! The bench: a fixed search whose node count is the signature of a build's play.

use std::fmt;
use std::time::Duration;

use super::{Engine, Request};
use crate::chess::{Game, Position};
use crate::search::{Analysis, Limits};

pub const DEFAULT_DEPTH: i32 = 16;

/// Openings, middlegames and endings from Rookery's own games.
const POSITIONS: &str = include_str!("bench.fen");

#[derive(Default)]
pub struct Totals {
    nodes: u64,
    elapsed: Duration,
}

impl fmt::Display for Totals {
    /// OpenBench reads this line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = Analysis { nodes: self.nodes, elapsed: self.elapsed, ..Analysis::default() };
        write!(f, "{} nodes {} nps", self.nodes, whole.nodes_per_second())
    }
}

pub fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.lines().map(|fen| Position::from_fen(fen).expect("the bench positions are legal"))
}

/// Searches every position as a new game, calling `on_searched` after each.
pub fn run(engine: &mut Engine, depth: i32, mut on_searched: impl FnMut()) -> Totals {
    let mut totals = Totals::default();
    for position in positions() {
        engine.clear();
        let analysis = engine.analyse(Request::new(Game::new(position), Limits::to_depth(depth)));
        totals.nodes += analysis.nodes;
        totals.elapsed += analysis.elapsed;
        on_searched();
    }
    totals
}
