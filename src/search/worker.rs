//! A thread's memory between searches, and its state during one.

use std::io;

use bytemuck::Zeroable;

use super::control::Meter;
use super::correction::Corrections;
use super::history::Histories;
use super::recall::TableKeys;
use super::root::RootMoves;
use super::stack::{Stack, Variations};
use super::{Analysis, Job, Observer, Role};
use crate::chess::{Position, Trail};
use crate::eval::{Evaluation, Evaluator};
use crate::memory::{MEGABYTE, Pages};
use crate::syzygy::Ranking;
use crate::tt::Table;

/// The stack that a thread needs to search to the maximum ply.
pub const STACK_BYTES: usize = 8 * MEGABYTE;

#[derive(Zeroable)]
struct Experience {
    histories: Histories,
    corrections: Corrections,
}

/// What one thread keeps from move to move.
pub struct Worker {
    experience: Pages<Experience>,
    evaluator: Evaluator,
}

impl Worker {
    /// The memory that a worker occupies.
    pub const BYTES: usize = size_of::<Experience>();

    pub fn new(evaluation: Evaluation) -> io::Result<Self> {
        Ok(Self {
            experience: Pages::zeroed(1)?,
            evaluator: Evaluator::new(evaluation, &Position::start()),
        })
    }

    /// Forgets all earlier searches. This also touches the memory, so that no search waits for it.
    pub fn reset(&mut self) {
        bytemuck::fill_zeroes(&mut self.experience);
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluator = Evaluator::new(evaluation, &Position::start());
    }

    /// Deepens until the job's limits or signals say stop.
    pub fn search(&mut self, job: &Job, role: Role<'_>, observer: &mut impl Observer) -> Analysis {
        let Experience { histories, corrections } = &mut self.experience[0];
        let trail = Trail::new(&job.game);
        self.evaluator.set_root(job.game.position());
        let mut meter = Meter::new(&job.control, role.thread_index());
        let ranking = job.ranking.get_or_init(|| {
            let is_late = || job.control.is_out_of_time();
            let ranking = Ranking::new(&job.probing, &job.game, &job.root_moves, is_late);
            meter.count_tablebase_hits(ranking.standings.len() as u64);
            ranking
        });
        let mut searcher = Searcher {
            job,
            table: &job.table,
            table_keys: TableKeys::new(job, &trail),
            tablebase_pieces: if ranking.is_by_distance { 0 } else { job.probing.most_pieces() },
            meter,
            role,
            observer,
            histories,
            corrections,
            evaluator: &mut self.evaluator,
            trail,
            stack: Stack::new(),
            variations: Variations::default(),
            root: RootMoves::new(&job.root_moves, &ranking.standings),
            root_depth: 0,
            is_hunting: false,
            selective_depth: 0,
            null_move_from_ply: 0,
        };
        searcher.deepen()
    }
}

/// One thread's state during one search. Its methods are spread over this module's files.
pub(super) struct Searcher<'a, O> {
    pub job: &'a Job,
    pub table: &'a Table,
    pub table_keys: TableKeys,
    /// The most pieces with which the tree probes the tablebases; zero for never.
    pub tablebase_pieces: usize,
    pub meter: Meter<'a>,
    pub role: Role<'a>,
    pub observer: &'a mut O,
    pub histories: &'a mut Histories,
    pub corrections: &'a mut Corrections,
    pub evaluator: &'a mut Evaluator,
    pub trail: Trail,
    pub stack: Stack,
    pub variations: Variations,
    pub root: RootMoves,
    pub root_depth: i32,
    /// Whether the game is decided, so that only mate is left to look for.
    pub is_hunting: bool,
    /// The length of the longest line that this iteration's PV nodes have followed.
    pub selective_depth: usize,
    /// Null moves are not tried nearer the root than this, while one is being verified.
    pub null_move_from_ply: usize,
}
