//! The moves at the root: which may be searched, which goes first, and what each has cost.

use std::iter;

use crate::chess::{Move, Position};
use crate::search::PvLine;
use crate::syzygy::{Standing, Wdl};

struct RootMove {
    mv: Move,
    nodes: u64,
    /// Whether it already heads a line of this iteration.
    taken: bool,
    standing: Standing,
}

pub struct RootMoves {
    moves: Vec<RootMove>,
    /// The lowest tablebase rank to search: as a rule the best among the moves that are not taken.
    open_rank: i32,
    pub(super) first_to_try: Option<Move>,
    /// The best line with an exact score that the current root search has found.
    pub(super) best_so_far: Option<PvLine>,
    /// How often another move has taken the lead since this was last reset.
    pub(super) changes: u32,
}

impl RootMoves {
    pub fn new(moves: &[Move], standings: &[Standing]) -> Self {
        let standings = standings.iter().copied().chain(iter::repeat(Standing::default()));
        let entry = |(&mv, standing)| RootMove { mv, nodes: 0, taken: false, standing };
        let moves = moves.iter().zip(standings).map(entry).collect();
        Self { moves, open_rank: 0, first_to_try: None, best_so_far: None, changes: 0 }
    }

    fn open_moves(&self) -> impl Iterator<Item = &RootMove> {
        self.moves.iter().filter(|entry| !entry.taken && entry.standing.rank >= self.open_rank)
    }

    pub fn admits(&self, mv: Move) -> bool {
        self.open_moves().any(|entry| entry.mv == mv)
    }

    /// Whether some legal move is not being searched.
    pub fn is_restricted(&self, root: &Position) -> bool {
        self.open_moves().count() < root.count_legal_moves()
    }

    pub fn first_to_try(&self) -> Option<Move> {
        self.first_to_try
    }

    /// Prepares to search for the best line that does not start like one of `found`. Returns the
    /// best such line of `previous`.
    pub(super) fn begin_line<'a>(
        &mut self,
        found: &[PvLine],
        previous: &'a [PvLine],
    ) -> Option<&'a PvLine> {
        for entry in &mut self.moves {
            entry.taken = found.iter().any(|line| line.first_move() == entry.mv);
        }
        let untaken = self.moves.iter().filter(|entry| !entry.taken);
        self.open_rank = untaken.map(|entry| entry.standing.rank).max().unwrap_or_default();
        let expected = previous.iter().find(|line| self.admits(line.first_move()));
        self.first_to_try = expected.map(PvLine::first_move);
        self.best_so_far = None;
        expected
    }

    /// Admits every move that is not taken, until the next line. Says whether that adds any.
    pub(super) fn admit_lower_ranks(&mut self) -> bool {
        let before = self.open_moves().count();
        self.open_rank = i32::MIN;
        self.open_moves().count() > before
    }

    pub(super) fn tablebase_result(&self, mv: Move) -> Option<Wdl> {
        self.moves.iter().find(|entry| entry.mv == mv)?.standing.result
    }

    pub(super) fn add_nodes(&mut self, mv: Move, nodes: u64) {
        if let Some(entry) = self.moves.iter_mut().find(|entry| entry.mv == mv) {
            entry.nodes += nodes;
        }
    }

    pub(super) fn share_of_nodes(&self, mv: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|entry| entry.nodes).sum();
        let own = self.moves.iter().find(|entry| entry.mv == mv).map_or(0, |entry| entry.nodes);
        own as f64 / total.max(1) as f64
    }
}
