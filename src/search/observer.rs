//! Watching a search. The hooks are empty by default, so a search that nobody watches pays nothing.

use super::policy::PolicySample;
use super::{Heuristic, MoveSource, NodeResult, PruneRule, SearchArgs};
use crate::chess::{Move, Position};
use crate::score::Score;
use crate::tt::Entry;

#[allow(unused_variables)]
pub trait Observer {
    fn iteration_started(&mut self, depth: i32) {}

    /// A node begins. Unless the search is stopped, `left` follows, after its children's calls.
    /// Without `descending` before it, it is the root or its parent's position once more.
    fn entered(&mut self, position: &Position, args: &SearchArgs) {}

    fn left(&mut self, result: NodeResult) {}

    /// The next node is reached by `mv`, or by a null move.
    fn descending(&mut self, mv: Option<Move>) {}

    fn probed(&mut self, entry: Option<&Entry>) {}

    /// RFP, razoring or NMP applies, because `eval` is beyond the window by at least `margin`.
    /// Razoring and NMP then search, and may still not end the node.
    fn beyond_margin(&mut self, eval: Score, margin: Score) {}

    fn pruned(&mut self, mv: Move, rule: PruneRule) {}

    /// The node's quiet moves that have not been reached, if any are left, never will be.
    fn pruned_quiets(&mut self, rule: PruneRule) {}

    /// `mv`, the `number`th move in the order, reached beta. Pruned moves have numbers too.
    fn cut_off(&mut self, mv: Move, number: i32, source: MoveSource) {}

    /// A node of the main search stores its result in the TT. Mates count from the root.
    fn stored(&mut self, position: &Position, entry: &Entry) {}

    /// Whether to search all of a node's quiet moves, for a policy sample. Unless the search is
    /// stopped, `sampled` follows. From here on, the hooks change the search.
    fn wants_sample(&mut self, args: &SearchArgs, eval_over_alpha: Option<Score>) -> bool {
        false
    }

    fn sampled(&mut self, sample: PolicySample) {}

    fn uses(&self, heuristic: Heuristic) -> bool {
        true
    }

    /// Added to a move's score within its stage. History scores reach 16,384 each way.
    fn ordering_bonus(&self, position: &Position, mv: Move) -> i32 {
        0
    }
}

pub struct Unobserved;

impl Observer for Unobserved {}
