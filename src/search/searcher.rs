//! One thread's state during one search. Each technique's file adds its methods.

use super::Job;
use super::correction::Corrections;
use super::node_counter::NodeCounter;
use super::ordering::Histories;
use super::pv::PvTable;
use super::root::{Role, RootMoves};
use super::stack::Stack;
use super::tt_keys::TtKeys;
use crate::chess::KeyHistory;
use crate::eval::Evaluator;
use crate::score::Score;
use crate::tt::TranspositionTable;

pub(super) struct Searcher<'a, O> {
    pub job: &'a Job,
    pub tt: &'a TranspositionTable,
    pub tt_keys: TtKeys,
    /// The most pieces with which the tree probes the tablebases; zero for never.
    pub tablebase_pieces: usize,
    pub counter: NodeCounter<'a>,
    pub role: Role<'a>,
    pub observer: &'a mut O,
    pub histories: Histories<'a>,
    pub corrections: Corrections<'a>,
    pub evaluator: &'a mut Evaluator,
    pub key_history: KeyHistory,
    pub stack: Stack,
    pub pv: PvTable,
    pub root: RootMoves,
    pub root_depth: i32,
    /// The score of this thread's last search in the same game.
    pub last_moves_score: Option<Score>,
    /// Whether the game is decided, so that only mate is left to look for.
    pub in_mate_search: bool,
    /// The length of the longest line that this iteration's PV nodes have followed.
    pub selective_depth: usize,
    /// Null moves are not tried nearer the root than this, while one is being verified.
    pub nmp_min_ply: usize,
}
