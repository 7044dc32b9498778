//! The bench: a fixed search whose node count is the signature of a build's play.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Engine, Request};
use crate::chess::{Game, Position};
use crate::search::{Analysis, Limits, Signals};

pub const DEFAULT_DEPTH: i32 = 16;
pub const MAX_DEPTH: i32 = 100;

/// Openings, middlegames and endings from Rookery's own games.
const POSITIONS: &str = include_str!("bench.fen");

#[derive(Default)]
pub struct Totals {
    pub nodes: u64,
    pub elapsed: Duration,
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

/// Searches every position as a new game, until `signals` say stop.
pub fn run(
    engine: &mut Engine,
    games: impl Iterator<Item = Game>,
    limits: Limits,
    signals: &Arc<Signals>,
) -> Totals {
    let mut totals = Totals::default();
    for game in games.take_while(|_| !signals.is_stopped()) {
        engine.clear();
        let request = Request { signals: Arc::clone(signals), ..Request::new(game, limits) };
        let analysis = engine.analyse(request);
        totals.nodes += analysis.nodes;
        totals.elapsed += analysis.elapsed;
    }
    totals
}
