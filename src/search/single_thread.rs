//! A whole search on the calling thread, for tools that run many of them.

use std::io;
use std::sync::Arc;

use super::{Analysis, Job, Limits, Observer, PvLine, Role, Settings, Worker};
use crate::chess::Game;
use crate::eval::Evaluation;
use crate::tt::TranspositionTable;

/// A worker with a table of its own. Deep searches need `STACK_BYTES` of stack.
pub struct SingleThreadSearch {
    pub settings: Settings,
    worker: Worker,
    tt: Arc<TranspositionTable>,
}

impl SingleThreadSearch {
    pub fn new(evaluation: Evaluation, hash_megabytes: usize) -> io::Result<Self> {
        let tt = Arc::new(TranspositionTable::new(hash_megabytes)?);
        Ok(Self { settings: Settings::default(), worker: Worker::new(evaluation)?, tt })
    }

    pub fn new_game(&mut self) {
        self.worker.reset();
        self.tt.clear();
    }

    /// The best line; `None` if there is no legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut impl Observer,
    ) -> Option<PvLine> {
        self.analyse(game, limits, observer).lines.into_iter().next()
    }

    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut impl Observer,
    ) -> Analysis {
        self.tt.age();
        let job = Job::alone(game.clone(), *limits, self.settings, Arc::clone(&self.tt));
        self.worker.search(&job, Role::Main { report: &|_| {} }, observer)
    }
}
