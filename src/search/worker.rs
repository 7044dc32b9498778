//! What a thread keeps between searches.

use std::io;

use bytemuck::Zeroable;

use super::correction::Corrections;
use super::node_counter::NodeCounter;
use super::ordering::Histories;
use super::pv::PvTable;
use super::searcher::Searcher;

use super::root::RootMoves;
use super::stack::Stack;
use super::{Analysis, Job, Observer, Role};
use crate::chess::Position;
use crate::eval::{Evaluation, Evaluator};
use crate::sys::{MEGABYTE, Pages};
use crate::syzygy::Ranking;

/// The stack that a thread needs to search to the maximum ply.
pub const STACK_BYTES: usize = 8 * MEGABYTE;

#[derive(Zeroable)]
struct HistoryTables {
    histories: Histories,
    corrections: Corrections,
}

/// What one thread keeps from move to move.
pub struct Worker {
    tables: Pages<HistoryTables>,
    evaluator: Evaluator,
}

impl Worker {
    /// The memory that a worker occupies.
    pub const BYTES: usize = size_of::<HistoryTables>();

    pub fn new(evaluation: Evaluation) -> io::Result<Self> {
        Ok(Self {
            tables: Pages::zeroed(1)?,
            evaluator: Evaluator::new(evaluation, &Position::start()),
        })
    }

    /// Forgets all earlier searches. This also touches the memory, so that no search waits for it.
    pub fn reset(&mut self) {
        bytemuck::fill_zeroes(&mut self.tables);
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluator = Evaluator::new(evaluation, &Position::start());
    }

    /// Deepens until the job's limits or signals say stop.
    pub fn search(&mut self, job: &Job, role: Role<'_>, observer: &mut impl Observer) -> Analysis {
        self.searcher(job, role, observer).iterative_deepening()
    }

    pub(super) fn searcher<'a, O: Observer>(
        &'a mut self,
        job: &'a Job,
        role: Role<'a>,
        observer: &'a mut O,
    ) -> Searcher<'a, O> {
        let HistoryTables { histories, corrections } = &mut self.tables[0];
        let key_history = job.game.key_history();
        self.evaluator.set_root(job.game.position());
        let mut counter = NodeCounter::new(job, role.thread_index());
        let ranking = job.ranking.get_or_init(|| {
            let is_late = || job.control.is_out_of_time();
            Ranking::new(&job.probing, &job.game, &job.root_moves, is_late)
        });
        if role.is_main() {
            counter.count_tablebase_hits(ranking.standings.len() as u64);
        }
        Searcher {
            job,
            tt: &job.tt,
            tt_keys: job.tt_keys(),
            tablebase_pieces: if ranking.is_by_distance { 0 } else { job.probing.max_pieces() },
            counter,
            role,
            observer,
            histories,
            corrections,
            evaluator: &mut self.evaluator,
            key_history,
            stack: Stack::new(),
            pv: PvTable::default(),
            root: RootMoves::new(&job.root_moves, &ranking.standings),
            root_depth: 0,
            in_mate_search: false,
            selective_depth: 0,
            nmp_min_ply: 0,
        }
    }
}
