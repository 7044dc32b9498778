//! The engine as its front ends see it: a table, an evaluation and a pool. It never prints.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use crossbeam::channel;

use crate::chess::{Game, Move};
use crate::eval::Evaluation;
use crate::memory::{self, MEGABYTE};
use crate::search::{Analysis, Control, Job, Limits, Settings, Signals};
use crate::smp::{Event, Listener, Pool};
use crate::tt::Table;

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
pub const MAX_HASH_MEGABYTES: usize = 1 << 25;
pub const MAX_THREADS: usize = 1024;

/// One search, as its caller wants it.
pub struct Request {
    pub game: Game,
    /// The legal moves to choose from.
    pub moves: Vec<Move>,
    pub limits: Limits,
    pub signals: Arc<Signals>,
    /// When the caller's clock began to run.
    pub started: Instant,
}

impl Request {
    /// A search of every move, starting now.
    pub fn new(game: Game, limits: Limits) -> Self {
        let moves = game.position().legal_moves().to_vec();
        Self { game, moves, limits, signals: Signals::new(false), started: Instant::now() }
    }
}

/// Its methods may be called only while no search is running.
pub struct Engine {
    pub settings: Settings,
    evaluation: Evaluation,
    pool: Pool,
    table: Arc<Table>,
    /// Whether the table and the histories are empty, so that clearing them can be skipped.
    is_fresh: bool,
}

impl Engine {
    pub fn new(hash_megabytes: usize, threads: usize) -> io::Result<Self> {
        let mut engine = Self {
            settings: Settings::default(),
            evaluation: Evaluation::embedded()?,
            pool: Pool::default(),
            table: Arc::new(map_table(hash_megabytes, 0)?),
            is_fresh: true,
        };
        engine.table.clear();
        engine.set_threads(threads)?;
        Ok(engine)
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Keeps the old table if the new one cannot be had.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        if megabytes != self.table.megabytes() {
            // The old table is freed before the new one is touched.
            self.table = Arc::new(map_table(megabytes, self.table.megabytes())?);
            self.table.clear();
        }
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        self.pool.resize(threads.max(1), &self.evaluation)
    }

    /// Also clears the table, whose scores came from the old evaluation.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        self.is_fresh = false;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if !self.is_fresh {
            self.table.clear();
            self.pool.reset(&self.evaluation);
            self.is_fresh = true;
        }
    }

    pub fn new_game(&mut self) {
        self.clear();
    }

    /// Returns at once; `listener` hears how the search goes.
    pub fn start(&mut self, request: Request, listener: Listener) {
        let Request { game, moves, limits, signals, started } = request;
        let settings = self.settings;
        let control =
            Control::new(&limits, settings.move_overhead, started, signals, self.pool.threads());
        self.is_fresh = false;
        self.table.age();
        let table = Arc::clone(&self.table);
        self.pool
            .start(Job { game, root_moves: moves, limits, settings, table, control }, listener);
    }

    /// Searches and waits for the result.
    pub fn analyse(&mut self, request: Request) -> Analysis {
        let (sender, result) = channel::bounded(1);
        let listener = move |event| {
            if let Event::Finished(analysis) = event {
                let _ = sender.send(analysis);
            }
        };
        self.start(request, Box::new(listener));
        result.recv().expect("every search finishes")
    }
}

/// Maps a table, given that one of `reusable_megabytes` will be freed before it is touched.
fn map_table(megabytes: usize, reusable_megabytes: usize) -> io::Result<Table> {
    let bytes = |megabytes: usize| megabytes as u64 * MEGABYTE as u64;
    if megabytes > DEFAULT_HASH_MEGABYTES.max(reusable_megabytes) {
        memory::check_available(bytes(megabytes), bytes(reusable_megabytes))?;
    }
    Table::new(megabytes)
}
