//! Watching a search. The hooks are empty by default, so a search that nobody watches pays nothing.

use super::prior::Lesson;
use super::{Heuristic, Skip, Source, Task, Verdict};
use crate::chess::{Move, Position};
use crate::score::Score;
use crate::tt::Entry;

#[allow(unused_variables)]
pub trait Observer {
    fn iteration_started(&mut self, depth: i32) {}

    /// A node begins. Unless the search is stopped, `left` follows, after its children's calls.
    /// Without `descending` before it, it is the root or its parent's position once more.
    fn entered(&mut self, position: &Position, task: &Task) {}

    fn left(&mut self, verdict: Verdict) {}

    /// The next node is reached by `mv`, or by a passed turn.
    fn descending(&mut self, mv: Option<Move>) {}

    fn probed(&mut self, entry: Option<&Entry>) {}

    fn skipped(&mut self, mv: Move, rule: Skip) {}

    /// The node's quiet moves that have not been reached, if any are left, never will be.
    fn skipped_quiets(&mut self, rule: Skip) {}

    /// `mv`, the `number`th move in the order, reached beta. Skipped moves have numbers too.
    fn cut_off(&mut self, mv: Move, number: i32, source: Source) {}

    /// A node of the main search gives its result to the table. Mates count from the root.
    fn stored(&mut self, position: &Position, entry: &Entry) {}

    /// Whether to try all the quiet moves of a node whose evaluation is `lead` above alpha. Unless
    /// the search is stopped, `taught` follows. From here on, the hooks change the search.
    fn wants_lesson(&mut self, task: &Task, lead: Option<Score>) -> bool {
        false
    }

    fn taught(&mut self, lesson: Lesson) {}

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
