//! What the rules of chess say about a node before any move is searched.

use super::node::Node;
use super::worker::Searcher;
use super::{Observer, Reason, Verdict};
use crate::score::{self, DRAW, MAX_PLY, Score};

impl<O: Observer> Searcher<'_, O> {
    /// Ends the node if it is drawn, or if no mate from here could matter. The root always goes on,
    /// since a move is wanted even where a draw could be claimed.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &mut Node) -> Option<Verdict> {
        let (position, task) = (node.position, &mut node.task);
        if task.is_pv() || task.is_root() {
            self.variations.clear(task.ply);
            self.selective_depth = self.selective_depth.max(task.ply);
        }
        if task.is_root() {
            return None;
        }
        let draw = self.draw_score(task.ply);
        if position.is_fifty_move_draw() {
            return Some(Reason::FiftyMoves.gives(draw));
        }
        if position.has_insufficient_material() {
            return Some(Reason::InsufficientMaterial.gives(draw));
        }
        if self.trail.is_repetition(position) {
            return Some(Reason::Repetition.gives(draw));
        }
        if task.ply >= MAX_PLY {
            let guess = if position.in_check() { draw } else { self.evaluator.evaluate(position) };
            return Some(Reason::MaximumPly.gives(guess));
        }
        // A draw that is one move away is a lower bound. PV nodes search on, to find the line.
        if !task.is_pv() && draw >= task.beta && self.trail.can_repeat(position) {
            return Some(Reason::UpcomingRepetition.gives(draw));
        }
        task.alpha = task.alpha.max(score::mated_at(task.ply));
        task.beta = task.beta.min(score::mate_at(task.ply + 1));
        (task.alpha >= task.beta).then_some(Reason::MateDistance.gives(task.alpha))
    }

    pub(super) fn without_moves(&self, node: &Node) -> Verdict {
        if node.task.excluded.is_some() {
            Reason::Searched.gives(node.task.alpha)
        } else if node.position.in_check() {
            Reason::Checkmate.gives(score::mated_at(node.task.ply))
        } else {
            Reason::Stalemate.gives(self.draw_score(node.task.ply))
        }
    }

    pub(super) fn draw_score(&self, ply: usize) -> Score {
        let contempt = self.job.settings.contempt;
        if ply.is_multiple_of(2) { DRAW - contempt } else { DRAW + contempt }
    }
}
