//! A whole search on the calling thread, for tools that run many of them.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use super::{Analysis, Control, Job, Limits, Line, Observer, Role, Settings, Signals, Worker};
use crate::chess::Game;
use crate::eval::Evaluation;
use crate::tt::Table;

/// A worker with a table of its own. Deep searches need `STACK_BYTES` of stack.
pub struct Solo {
    pub settings: Settings,
    worker: Worker,
    table: Arc<Table>,
}

impl Solo {
    pub fn new(evaluation: Evaluation, hash_megabytes: usize) -> io::Result<Self> {
        let table = Arc::new(Table::new(hash_megabytes)?);
        Ok(Self { settings: Settings::default(), worker: Worker::new(evaluation)?, table })
    }

    pub fn new_game(&mut self) {
        self.worker.reset();
        self.table.clear();
    }

    /// The best line; `None` if there is no legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut impl Observer,
    ) -> Option<Line> {
        self.analyse(game, limits, observer).lines.into_iter().next()
    }

    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut impl Observer,
    ) -> Analysis {
        self.table.age();
        let overhead = self.settings.move_overhead;
        let job = Job {
            game: game.clone(),
            root_moves: game.position().legal_moves().to_vec(),
            limits: *limits,
            settings: self.settings,
            table: Arc::clone(&self.table),
            control: Control::new(limits, overhead, Instant::now(), Signals::new(false), 1),
        };
        self.worker.search(&job, Role::Main { report: &|_| {} }, observer)
    }
}
