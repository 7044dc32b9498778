//! The facade: a TT, an evaluation and a thread pool behind one type.

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;

use crossbeam::channel;
use parking_lot::Mutex;

use super::saved_lines::{self, SavedLines};
use super::skill::Skill;
use crate::chess::{Game, Move};
use crate::eval::Evaluation;
use crate::search::{Analysis, Control, Job, Limits, Rounds, Settings, Signals};
use crate::smp::{Event, Group, Layout, Listener, NumaPolicy, Pool};
use crate::sys::{self, MEGABYTE};
use crate::syzygy::Probing;
use crate::tt::TranspositionTable;

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
pub const MAX_HASH_MEGABYTES: usize = 1 << 25;
pub const MAX_MULTI_PV: usize = 256;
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

/// Only the methods that take `&self` may be called while a search is running.
pub struct Engine {
    pub settings: Settings,
    pub probing: Probing,
    pub skill: Option<Skill>,
    is_repeatable: bool,
    evaluation: Evaluation,
    numa_policy: NumaPolicy,
    pool: Pool,
    tt: Arc<TranspositionTable>,
    saved_lines: Arc<Mutex<SavedLines>>,
    contents: Contents,
    /// Weak, so that the TT can be freed as soon as the search ends.
    running: Weak<Job>,
}

/// What the TT and the histories hold.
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
            skill: None,
            is_repeatable: false,
            evaluation: Evaluation::embedded()?,
            numa_policy: NumaPolicy::default(),
            pool: Pool::default(),
            tt: Arc::new(map_tt(hash_megabytes, 0)?),
            saved_lines: Arc::default(),
            contents: Contents::Nothing,
            running: Weak::new(),
        };
        engine.set_threads(threads)?;
        engine.pool.work_on(&engine.tt, TranspositionTable::touch_share);
        Ok(engine)
    }

    pub fn tt(&self) -> &TranspositionTable {
        &self.tt
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Keeps the old table if the new one cannot be had.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        if megabytes == self.tt.megabytes() {
            return Ok(());
        }
        if self.contents == Contents::Loaded {
            let table = Arc::new(map_tt(megabytes, 0)?);
            self.pool.work_on(&table, TranspositionTable::touch_share);
            table.absorb(&self.tt);
            self.tt = table;
            return Ok(());
        }
        self.replace_tt(megabytes)
    }

    /// The old table is freed before the new one is touched.
    fn replace_tt(&mut self, megabytes: usize) -> io::Result<()> {
        self.tt = Arc::new(map_tt(megabytes, self.tt.megabytes())?);
        self.pool.work_on(&self.tt, TranspositionTable::touch_share);
        Ok(())
    }

    /// Returns the number of entries in the file.
    pub fn save_hash(&mut self, path: &Path) -> io::Result<u64> {
        self.tt.save(path, &self.saved_lines.lock().to_bytes())
    }

    /// Returns the number of entries in the file. A bad file changes nothing.
    pub fn load_hash(&mut self, path: &Path) -> io::Result<u64> {
        let (entries, saved_lines) = self.tt.load(path, SavedLines::from_bytes)?;
        *self.saved_lines.lock() = saved_lines;
        self.pool.reset(&self.evaluation);
        self.contents = Contents::Loaded;
        Ok(entries)
    }

    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        self.place_threads(self.numa_policy.place(threads.max(1))?, self.is_repeatable)
    }

    pub fn set_numa_policy(&mut self, policy: NumaPolicy) -> io::Result<()> {
        self.place_threads(policy.place(self.pool.threads())?, self.is_repeatable)?;
        self.numa_policy = policy;
        Ok(())
    }

    pub fn set_repeatable(&mut self, on: bool) -> io::Result<()> {
        self.place_threads(self.thread_groups().to_vec(), on)?;
        self.is_repeatable = on;
        Ok(())
    }

    pub fn thread_groups(&self) -> &[Group] {
        &self.pool.layout().groups
    }

    /// Keeps the old threads if the new ones cannot be started.
    fn place_threads(&mut self, groups: Vec<Group>, is_repeatable: bool) -> io::Result<()> {
        // What a thread reads from a shared history depends on timing.
        let shares_histories = !is_repeatable && groups.iter().any(|group| group.threads > 1);
        let layout = Layout { groups, shares_histories };
        if layout == *self.pool.layout() {
            return Ok(());
        }
        let is_spread_anew = layout.groups.len() > 1 && layout.groups != self.thread_groups();
        self.pool = Pool::new(layout, &self.evaluation)?;
        if is_spread_anew && self.contents == Contents::Nothing {
            // Pages stay where they were first touched. Failing this, the old table will serve.
            let _ = self.replace_tt(self.tt.megabytes());
        }
        Ok(())
    }

    /// Also clears the TT, whose scores came from the old evaluation.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        self.contents = Contents::Searches;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if self.contents != Contents::Nothing {
            self.pool.work_on(&self.tt, TranspositionTable::clear_share);
            self.pool.reset(&self.evaluation);
            *self.saved_lines.lock() = SavedLines::default();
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
        if let Some(skill) = self.skill {
            let (player, shown_lines) = (skill.player(game.position(), &limits), settings.multi_pv);
            settings.multi_pv = shown_lines.max(player.candidates());
            (limits, threads) = (player.restrict(limits), 1);
            listener = player.choosing(shown_lines, listener);
        }
        self.contents = Contents::Searches;
        self.tt.age();
        let has_size = limits.depth.or(limits.mate).is_some() || limits.nodes.is_some();
        let mut job = Job {
            rounds: (self.is_repeatable && threads > 1).then(|| Rounds::new(threads)),
            repeats_output: self.is_repeatable
                && has_size
                && !signals.must_hold_answer(limits.infinite),
            control: Control::new(&limits, settings.move_overhead, started, signals, threads),
            tt: Arc::clone(&self.tt),
            probing: self.probing.clone(),
            ranking: OnceLock::new(),
            resumed: Vec::new(),
            game,
            root_moves,
            limits,
            settings,
        };
        if self.skill.is_none() {
            job.resumed = self.saved_lines.lock().resume(&job);
            listener =
                saved_lines::recording(Arc::clone(&self.saved_lines), job.fingerprint(), listener);
        }
        let job = Arc::new(job);
        self.running = Arc::downgrade(&job);
        self.pool.start(job, listener);
    }

    /// The counters of the running search, with no lines. Its threads publish them anyway.
    /// `None` if its output must repeat.
    pub fn work_so_far(&self) -> Option<Analysis> {
        let job = self.running.upgrade().filter(|job| !job.repeats_output)?;
        Some(job.analysis(Vec::new()))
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
fn map_tt(megabytes: usize, reusable_megabytes: usize) -> io::Result<TranspositionTable> {
    let bytes = |megabytes: usize| megabytes as u64 * MEGABYTE as u64;
    if megabytes > DEFAULT_HASH_MEGABYTES.max(reusable_megabytes) {
        sys::check_available(bytes(megabytes), bytes(reusable_megabytes))?;
    }
    TranspositionTable::new(megabytes)
}
