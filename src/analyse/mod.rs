//! What `rookery analyse` finds in each record, and how it says so.

mod annotate;
mod goal;
pub mod json;
mod position;
mod review;

pub use annotate::annotate;
pub use position::Finding;
pub use review::{Review, review};

use crate::chess::Game;
use crate::engine::{Engine, Request};
use crate::search::{Analysis, Limits};

/// An engine that gives every position the same effort.
pub struct Analyst {
    pub engine: Engine,
    pub limits: Limits,
}

impl Analyst {
    fn search(&mut self, game: &Game) -> Analysis {
        self.engine.analyse(Request::new(game.clone(), self.limits))
    }
}
