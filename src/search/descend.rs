//! Going down one ply and coming back. Nothing else makes or takes back a move.

use super::control::Stopped;
use super::history::Played;
use super::node::Node;
use super::worker::Searcher;
use super::{Observer, Task};
use crate::chess::Position;
use crate::score::Score;

impl<O: Observer> Searcher<'_, O> {
    /// Makes a move, runs `explore` on the position after it, and takes the move back.
    #[inline(always)]
    pub(super) fn after_move(
        &mut self,
        node: &Node,
        played: Played,
        explore: impl FnOnce(&mut Self, &Position) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let (position, ply) = (node.position, node.task.ply);
        self.meter.count_node()?;
        let changes = position.changes(played.mv);
        let mut child = position.clone();
        child.make(played.mv, changes);
        self.stack[ply].played = Some(played);
        self.trail.push(position);
        self.evaluator.push(&changes, &child);
        let result = explore(self, &child);
        self.evaluator.pop();
        self.trail.pop();
        result
    }

    /// Lets the opponent move twice, and returns the score for the side that passed.
    pub(super) fn search_after_pass(&mut self, node: &Node, task: Task) -> Result<Score, Stopped> {
        self.meter.count_node()?;
        let child = node.position.pass();
        self.table.prefetch(self.table_keys.of(&child, task.ply));
        self.stack[node.task.ply].played = None;
        let fence = self.trail.raise_fence();
        let result = self.search_child(&child, task);
        self.trail.restore_fence(fence);
        result
    }

    /// Searches the position after a move, and returns the score for the side that moved.
    #[inline(always)]
    pub(super) fn search_child(&mut self, child: &Position, task: Task) -> Result<Score, Stopped> {
        self.observer.descending(self.stack.before(task.ply, 1).played.map(|played| played.mv));
        Ok(-self.search(child, task)?)
    }
}
