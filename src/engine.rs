//! The engine as its front ends see it: a table, an evaluation and a pool. It never prints.

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crossbeam::channel;
use parking_lot::Mutex;

use crate::chess::{Game, Move};
use crate::eval::Evaluation;
use crate::handicap::Handicap;
use crate::memory::{self, MEGABYTE};
use crate::notebook::Notebook;
use crate::search::{Analysis, Control, Job, Limits, Progress, Settings, Signals};
use crate::smp::{Event, Listener, Pool};
use crate::syzygy::Probing;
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
    pub probing: Probing,
    pub handicap: Option<Handicap>,
    evaluation: Evaluation,
    pool: Pool,
    table: Arc<Table>,
    notebook: Arc<Mutex<Notebook>>,
    contents: Contents,
}

/// What the table and the histories hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    /// Clearing can be skipped.
    Nothing,
    /// A hash file that no search has used yet. GUIs start a new game, and some set the hash size,
    /// before they analyse, so neither may drop it.
    Loaded,
    Searches,
}

impl Engine {
    pub fn new(hash_megabytes: usize, threads: usize) -> io::Result<Self> {
        let mut engine = Self {
            settings: Settings::default(),
            probing: Probing::default(),
            handicap: None,
            evaluation: Evaluation::embedded()?,
            pool: Pool::default(),
            table: Arc::new(map_table(hash_megabytes, 0)?),
            notebook: Arc::default(),
            contents: Contents::Nothing,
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
        if megabytes == self.table.megabytes() {
            return Ok(());
        }
        if self.contents == Contents::Loaded {
            let table = map_table(megabytes, 0)?;
            table.clear();
            table.absorb(&self.table);
            self.table = Arc::new(table);
        } else {
            // The old table is freed before the new one is touched.
            self.table = Arc::new(map_table(megabytes, self.table.megabytes())?);
            self.table.clear();
        }
        Ok(())
    }

    /// Returns the number of entries in the file.
    pub fn save_hash(&mut self, path: &Path) -> io::Result<u64> {
        self.table.save(path, &self.notebook.lock().to_bytes())
    }

    /// Returns the number of entries in the file. A bad file changes nothing.
    pub fn load_hash(&mut self, path: &Path) -> io::Result<u64> {
        let (entries, notebook) = self.table.load(path, Notebook::from_bytes)?;
        *self.notebook.lock() = notebook;
        self.pool.reset(&self.evaluation);
        self.contents = Contents::Loaded;
        Ok(entries)
    }

    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        self.pool.resize(threads.max(1), &self.evaluation)
    }

    /// Also clears the table, whose scores came from the old evaluation.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        self.contents = Contents::Searches;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if self.contents != Contents::Nothing {
            self.table.clear();
            self.pool.reset(&self.evaluation);
            *self.notebook.lock() = Notebook::default();
            self.contents = Contents::Nothing;
        }
    }

    pub fn new_game(&mut self) {
        if self.contents != Contents::Loaded {
            self.clear();
        }
    }

    /// Returns at once; `listener` hears how the search goes.
    pub fn start(&mut self, request: Request, mut listener: Listener) {
        let Request { game, moves: root_moves, mut limits, signals, started } = request;
        let (mut settings, mut threads) = (self.settings, self.pool.threads());
        if let Some(handicap) = self.handicap {
            listener = choosing_with(handicap, &game, settings.multi_pv, listener);
            settings.multi_pv = settings.multi_pv.max(handicap.candidates());
            (limits, threads) = (handicap.restrict(limits), 1);
        }
        self.contents = Contents::Searches;
        self.table.age();
        let mut job = Job {
            control: Control::new(&limits, settings.move_overhead, started, signals, threads),
            table: Arc::clone(&self.table),
            probing: self.probing.clone(),
            ranking: OnceLock::new(),
            resumed: Vec::new(),
            game,
            root_moves,
            limits,
            settings,
        };
        if self.handicap.is_none() {
            job.resumed = self.notebook.lock().resume(&job);
            listener = recording_in(Arc::clone(&self.notebook), job.fingerprint(), listener);
        }
        self.pool.start(job, listener);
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

/// Lets `handicap` choose among the lines, and passes on as many as the user asked for.
fn choosing_with(handicap: Handicap, game: &Game, lines: usize, listener: Listener) -> Listener {
    // A position that comes again gets other errors, yet a whole game can be replayed exactly.
    let seed = game.position().key() ^ u64::from(game.position().fullmove_number());
    Box::new(move |mut event| {
        if let Event::Finished(analysis) | Event::Progress(Progress::Deepened(analysis)) =
            &mut event
        {
            handicap.choose(&mut analysis.lines, seed);
            analysis.lines.truncate(lines);
        }
        listener(event);
    })
}

fn recording_in(notebook: Arc<Mutex<Notebook>>, question: u64, listener: Listener) -> Listener {
    Box::new(move |event| {
        if let Event::Finished(analysis) = &event {
            notebook.lock().record(question, &analysis.lines);
        }
        listener(event);
    })
}
