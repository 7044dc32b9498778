//! The moves at the root: which may be searched, which goes first, and what each has cost.

use std::iter;
use std::time::Duration;

use super::{Line, Progress, Role};
use crate::chess::{Move, Position};
use crate::score::{self, Score};
use crate::search::Observer;
use crate::search::control::Stopped;
use crate::search::node::Node;
use crate::search::reduce::Candidate;
use crate::search::worker::Searcher;
use crate::syzygy::Standing;

/// Only a search that has run this long says which move it is on.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);

struct RootMove {
    mv: Move,
    nodes: u64,
    /// Whether it already heads a line of this iteration.
    taken: bool,
    standing: Standing,
}

pub struct RootMoves {
    moves: Vec<RootMove>,
    /// The best tablebase rank among the moves that are not taken.
    open_rank: i32,
    /// The move to search first.
    favourite: Option<Move>,
    /// The best line with an exact score that the current root search has found.
    pub(super) leader: Option<Line>,
}

impl RootMoves {
    pub fn new(moves: &[Move], standings: &[Standing]) -> Self {
        let standings = standings.iter().copied().chain(iter::repeat(Standing::default()));
        let entry = |(&mv, standing)| RootMove { mv, nodes: 0, taken: false, standing };
        let moves = moves.iter().zip(standings).map(entry).collect();
        Self { moves, open_rank: 0, favourite: None, leader: None }
    }

    fn open_moves(&self) -> impl Iterator<Item = &RootMove> {
        self.moves.iter().filter(|entry| !entry.taken && entry.standing.rank == self.open_rank)
    }

    pub fn admits(&self, mv: Move) -> bool {
        self.open_moves().any(|entry| entry.mv == mv)
    }

    /// Whether some legal move is not being searched.
    pub fn is_restricted(&self, root: &Position) -> bool {
        self.open_moves().count() < root.count_legal_moves()
    }

    pub fn favourite(&self) -> Option<Move> {
        self.favourite
    }

    /// Prepares to search for the best line that does not start like one of `found`. Returns the
    /// best such line of `previous`.
    pub(super) fn begin_line<'a>(
        &mut self,
        found: &[Line],
        previous: &'a [Line],
    ) -> Option<&'a Line> {
        for entry in &mut self.moves {
            entry.taken = found.iter().any(|line| line.first_move() == entry.mv);
        }
        let untaken = self.moves.iter().filter(|entry| !entry.taken);
        self.open_rank = untaken.map(|entry| entry.standing.rank).max().unwrap_or_default();
        let expected = previous.iter().find(|line| self.admits(line.first_move()));
        self.favourite = expected.map(Line::first_move);
        self.leader = None;
        expected
    }

    pub(super) fn share_of_nodes(&self, mv: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|entry| entry.nodes).sum();
        let own = self.moves.iter().find(|entry| entry.mv == mv).map_or(0, |entry| entry.nodes);
        own as f64 / total.max(1) as f64
    }
}

impl<O: Observer> Searcher<'_, O> {
    #[inline(never)]
    pub(in crate::search) fn search_root_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
    ) -> Result<Score, Stopped> {
        let mv = candidate.played.mv;
        if let Role::Main { report } = self.role
            && self.meter.nodes() > 1_000_000
            && self.job.control.elapsed() >= ANNOUNCE_AFTER
        {
            report(Progress::Considering { depth: self.root_depth, mv, number: candidate.number });
        }
        let nodes_before = self.meter.nodes();
        let score = self.search_move(node, candidate, node.task.alpha)?;
        if let Some(entry) = self.root.moves.iter_mut().find(|entry| entry.mv == mv) {
            entry.nodes += self.meter.nodes() - nodes_before;
        }
        Ok(score)
    }

    /// Records that the root's principal variation has just got above alpha with `score`.
    #[cold]
    pub(in crate::search) fn note_root_leader(&mut self, node: &Node, score: Score) {
        let moves = self.variations.of_root();
        self.root.favourite = moves.first().copied();
        if score < node.task.beta {
            // The tables know better than the search, unless it has found the mate.
            let entry = self.root.open_moves().find(|entry| Some(entry.mv) == self.root.favourite);
            let known =
                entry.and_then(|entry| entry.standing.result).filter(|_| !score::is_mate(score));
            let score = known.map_or(score, |wdl| self.tablebase_score(wdl, 0));
            let (depth, selective_depth) = (self.root_depth, self.selective_depth);
            self.root.leader = Some(Line { score, depth, selective_depth, moves: moves.to_vec() });
        }
    }
}
