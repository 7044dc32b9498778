//! Mate search: a mode for decided games and `go mate`. Mates come by sacrifices that the usual
//! pruning throws away, so it follows checks, and moves that leave the opponent few replies.

use super::node::Node;
use super::searcher::Searcher;
use super::{NodeResult, Observer, PvLine, Reason};
use crate::chess::{Move, Position, attacks};
use crate::params;
use crate::score;

impl<O: Observer> Searcher<'_, O> {
    /// Starts the mode, for the rest of the search, if a mate is asked for or `best` decides the
    /// game. It holds for both sides, since the one that seems lost may be the one with the mate.
    pub(super) fn consider_mate_search(&mut self, best: Option<&PvLine>) {
        self.in_mate_search |= params::use_mate_search()
            && (self.job.limits.mate.is_some()
                || best.is_some_and(|line| line.score.abs() >= params::mate_search_score()));
    }

    /// Such a node is not pruned, since no evaluation would show the danger.
    #[inline(always)]
    pub(super) fn may_be_in_mating_net(&self, position: &Position) -> bool {
        self.in_mate_search
            && (attacks::king(position.king(position.side_to_move())) & position.threats()).any()
            && !position.flight_squares().has_several()
    }

    /// Checks are never pruned.
    #[inline(always)]
    pub(super) fn is_mate_search_check(&self, position: &Position, mv: Move) -> bool {
        self.in_mate_search && position.checks_directly(mv)
    }

    /// Check extension, if the check leaves few replies.
    #[inline(always)]
    pub(super) fn is_forcing_check(&self, node: &Node, child: &Position) -> bool {
        self.in_mate_search
            && child.in_check()
            && self.may_extend(node.args.ply)
            && child.count_legal_moves() as i32 <= params::mate_search_forced_replies()
    }

    /// LMR reduces more when the opponent has more replies and flight squares.
    #[inline(always)]
    pub(super) fn mate_search_reduction(&self, child: &Position) -> i32 {
        if !self.in_mate_search {
            return 0;
        }
        let usual = params::mate_search_usual_replies();
        let replies = (child.count_legal_moves() as i32).min(2 * usual);
        (replies - usual) * params::mate_search_lmr_per_reply()
            + (child.flight_squares().len() as i32 - 1) * params::mate_search_lmr_per_flight()
    }

    /// Qsearch plays no quiet moves, so it would miss a quiet mate.
    #[inline(always)]
    pub(super) fn find_mate_in_one(&mut self, node: &Node) -> Option<NodeResult> {
        if !self.in_mate_search {
            return None;
        }
        let mv = mating_move(node.position)?;
        if node.args.is_pv() {
            self.pv.extend(node.args.ply, mv);
        }
        Some(Reason::MateInOne.gives(score::mate_at(node.args.ply + 1)))
    }
}

#[inline(never)]
fn mating_move(position: &Position) -> Option<Move> {
    let mates = |&mv: &Move| position.checks_directly(mv) && position.play(mv).is_checkmate();
    position.legal_moves().into_iter().find(mates)
}
