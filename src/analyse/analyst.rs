//! The engine behind an analysis.

use crate::chess::Game;
use crate::engine::{Engine, Request};
use crate::search::{Analysis, Limits};

/// An engine that gives every position the same effort.
pub struct Analyst {
    pub engine: Engine,
    pub limits: Limits,
}

impl Analyst {
    pub(super) fn search(&mut self, game: &Game) -> Analysis {
        self.engine.analyse(Request::new(game.clone(), self.limits))
    }
}
