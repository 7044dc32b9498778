//! Making and unmaking moves and null moves. No other file of the search does so.

use super::control::Stopped;
use super::node::Node;
use super::played::Played;
use super::searcher::Searcher;
use super::{Observer, SearchArgs};
use crate::chess::Position;
use crate::score::Score;

impl<O: Observer> Searcher<'_, O> {
    /// Makes a move, runs `search` on the position after it, and unmakes the move.
    #[inline(always)]
    pub(super) fn with_move(
        &mut self,
        node: &Node,
        played: Played,
        search: impl FnOnce(&mut Self, &Position) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let (position, ply) = (node.position, node.args.ply);
        self.counter.count_node()?;
        let dirty = position.dirty_pieces(played.mv);
        let mut child = position.clone();
        child.make(played.mv, dirty);
        self.stack[ply].played = Some(played);
        self.stack[ply].tt_pv = node.tt_pv;
        self.key_history.push(position);
        self.evaluator.push(&dirty, &child);
        let result = search(self, &child);
        self.evaluator.pop();
        self.key_history.pop();
        result
    }

    /// Makes a null move, and returns the score for the side that made it.
    pub(super) fn search_null_move(
        &mut self,
        node: &Node,
        args: SearchArgs,
    ) -> Result<Score, Stopped> {
        self.counter.count_node()?;
        let child = node.position.play_null();
        self.tt.prefetch(self.tt_keys.of(&child, args.ply));
        self.stack[node.args.ply].played = None;
        self.stack[node.args.ply].tt_pv = node.tt_pv;
        let earlier_null = self.key_history.push_null();
        let result = self.search_child(&child, args);
        self.key_history.pop_null(earlier_null);
        result
    }

    /// Searches the position after a move, and returns the score for the side that moved.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        child: &Position,
        args: SearchArgs,
    ) -> Result<Score, Stopped> {
        self.observer.descending(self.stack.before(args.ply, 1).played.map(|played| played.mv));
        Ok(-self.search(child, args)?)
    }
}
