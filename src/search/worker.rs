//! What a thread keeps between searches.

use std::io;
use std::sync::Arc;

use super::node_counter::NodeCounter;
use super::ordering::{Histories, OwnHistories};
use super::pv::PvTable;
use super::searcher::Searcher;

use super::root::RootMoves;
use super::stack::Stack;
use super::{Analysis, Job, Observer, Role, SharedHistories};
use crate::chess::Position;
use crate::eval::{Evaluation, Evaluator};
use crate::score::Score;
use crate::sys::{MEGABYTE, Pages, Share};
use crate::syzygy::Ranking;

/// The stack that a thread needs to search to the maximum ply.
pub const STACK_BYTES: usize = 8 * MEGABYTE;

/// What one thread keeps from move to move.
pub struct Worker {
    own: Pages<OwnHistories>,
    shared: Arc<SharedHistories>,
    /// The part of `shared` that this worker clears.
    share: Share,
    evaluator: Evaluator,
    last_score: Option<Score>,
}

impl Worker {
    /// The memory that a worker occupies.
    pub const BYTES: usize = size_of::<OwnHistories>() + SharedHistories::BYTES;

    /// A worker that shares its histories with none.
    pub fn new(evaluation: Evaluation) -> io::Result<Self> {
        Self::in_group(evaluation, Arc::new(SharedHistories::new(1)?), Share::WHOLE)
    }

    pub fn in_group(
        evaluation: Evaluation,
        shared: Arc<SharedHistories>,
        share: Share,
    ) -> io::Result<Self> {
        Ok(Self {
            own: Pages::zeroed(1)?,
            shared,
            share,
            evaluator: Evaluator::new(evaluation, &Position::start()),
            last_score: None,
        })
    }

    /// Forgets all earlier searches. This also touches the memory, so that no search waits for it.
    pub fn reset(&mut self) {
        self.shared.clear(self.share);
        bytemuck::fill_zeroes(&mut self.own);
        self.last_score = None;
    }

    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluator = Evaluator::new(evaluation, &Position::start());
    }

    /// Deepens until the job's limits or signals say stop.
    pub fn search(&mut self, job: &Job, role: Role<'_>, observer: &mut impl Observer) -> Analysis {
        let analysis = self.searcher(job, role, observer).iterative_deepening();
        self.last_score = analysis.lines.first().map(|line| line.score);
        analysis
    }

    pub(super) fn searcher<'a, O: Observer>(
        &'a mut self,
        job: &'a Job,
        role: Role<'a>,
        observer: &'a mut O,
    ) -> Searcher<'a, O> {
        let (corrections, pawn) = self.shared.tables();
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
            histories: Histories { own: &mut self.own[0], pawn },
            corrections,
            evaluator: &mut self.evaluator,
            key_history,
            stack: Stack::new(),
            pv: PvTable::default(),
            root: RootMoves::new(&job.root_moves, &ranking.standings),
            root_depth: 0,
            last_moves_score: self.last_score,
            in_mate_search: false,
            selective_depth: 0,
            nmp_min_ply: 0,
        }
    }
}
