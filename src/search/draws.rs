//! Draws, mate and stalemate, and mate distance pruning: what the rules alone say about a node.

use super::node::Node;
use super::searcher::Searcher;
use super::{NodeResult, Observer, Reason};
use crate::eval::endings;
use crate::params;
use crate::score::{self, DRAW, MAX_PLY, Score};

impl<O: Observer> Searcher<'_, O> {
    /// Ends the node if it is drawn, or if no mate from here could matter. The root always goes on,
    /// since a move is wanted even where a draw could be claimed.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &mut Node) -> Option<NodeResult> {
        let (position, args) = (node.position, &mut node.args);
        if args.is_pv() || args.is_root() {
            self.pv.clear(args.ply);
            self.selective_depth = self.selective_depth.max(args.ply);
        }
        if args.is_root() {
            return None;
        }
        let draw = self.draw_score(args.ply);
        if position.is_fifty_move_draw() {
            return Some(Reason::FiftyMoves.gives(draw));
        }
        if position.has_insufficient_material() {
            return Some(Reason::InsufficientMaterial.gives(draw));
        }
        if endings::is_rook_pawn_draw(position) && params::use_known_endings() {
            return Some(Reason::KnownDraw.gives(draw));
        }
        if self.key_history.is_repetition(position) {
            return Some(Reason::Repetition.gives(draw));
        }
        // Stand pat and pruning would miss a stalemate. It is looked for where it is likely.
        if position.non_pawn_pieces(position.side_to_move()).is_empty()
            && position.flight_squares().is_empty()
            && !position.in_check()
            && position.count_legal_moves() == 0
        {
            return Some(Reason::Stalemate.gives(draw));
        }
        if args.ply >= MAX_PLY {
            let guess = if position.in_check() { draw } else { self.evaluator.evaluate(position) };
            return Some(Reason::MaximumPly.gives(guess));
        }
        // Upcoming repetition: a draw that is one move away is a lower bound.
        // PV nodes search on, to find the line.
        if params::use_upcoming_repetition()
            && !args.is_pv()
            && draw >= args.beta
            && self.key_history.can_repeat(position)
        {
            return Some(Reason::UpcomingRepetition.gives(draw));
        }
        if params::use_mate_distance_pruning() {
            args.alpha = args.alpha.max(score::mated_at(args.ply));
            args.beta = args.beta.min(score::mate_at(args.ply + 1));
        }
        (args.alpha >= args.beta).then_some(Reason::MateDistance.gives(args.alpha))
    }

    pub(super) fn without_moves(&self, node: &Node) -> NodeResult {
        if node.args.excluded.is_some() {
            Reason::Searched.gives(node.args.alpha)
        } else if node.position.in_check() {
            Reason::Checkmate.gives(score::mated_at(node.args.ply))
        } else {
            Reason::Stalemate.gives(self.draw_score(node.args.ply))
        }
    }

    pub(super) fn draw_score(&self, ply: usize) -> Score {
        let contempt = self.job.settings.contempt;
        if ply.is_multiple_of(2) { DRAW - contempt } else { DRAW + contempt }
    }
}
