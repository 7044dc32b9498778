//! The hunt for mate. Once a game is decided, material no longer says which lines matter: mates
//! come by sacrifices that the usual pruning throws away. So the search then follows checks, and
//! moves that leave the prey few replies.

use super::node::Node;
use super::worker::Searcher;
use super::{Line, Observer, Reason, Verdict};
use crate::chess::{Bitboard, Move, Position, attacks};
use crate::params;
use crate::score;

/// A check that leaves no more replies than this is extended.
const FORCED_REPLIES: usize = 2;
/// A move that leaves this many replies, and the king one flight square, is reduced as usual.
const USUAL_REPLIES: i32 = 12;

/// Where the king of the side to move could go.
fn flights(position: &Position) -> Bitboard {
    attacks::king(position.king(position.side_to_move())) & !position.ours() & !position.threats()
}

impl<O: Observer> Searcher<'_, O> {
    /// Starts the hunt, for the rest of the search, if a mate is asked for or `best` decides the
    /// game. Both sides hunt, since the one that seems lost may be the one with the mate.
    pub(super) fn consider_hunting(&mut self, best: Option<&Line>) {
        self.is_hunting |= self.job.limits.mate.is_some()
            || best.is_some_and(|line| line.score.abs() >= params::hunt_score());
    }

    /// Whether the side to move may be in a mating net, which no evaluation would show.
    #[inline(always)]
    pub(super) fn is_cornered(&self, position: &Position) -> bool {
        self.is_hunting
            && (attacks::king(position.king(position.side_to_move())) & position.threats()).any()
            && !flights(position).has_several()
    }

    /// Whether a move must be searched however poor it looks.
    #[inline(always)]
    pub(super) fn is_hunting_check(&self, position: &Position, mv: Move) -> bool {
        self.is_hunting && position.checks_directly(mv)
    }

    /// Whether the move that led to `child` deserves a ply more.
    #[inline(always)]
    pub(super) fn is_forcing(&self, node: &Node, child: &Position) -> bool {
        self.is_hunting
            && child.in_check()
            && node.task.ply < 2 * self.root_depth as usize
            && child.count_legal_moves() <= FORCED_REPLIES
    }

    /// Moves are reduced more, the more freedom they leave the prey.
    #[inline(always)]
    pub(super) fn reduction_for_freedom(&self, child: &Position) -> i32 {
        if !self.is_hunting {
            return 0;
        }
        let replies = (child.count_legal_moves() as i32).min(2 * USUAL_REPLIES);
        (replies - USUAL_REPLIES) * params::hunt_reduction_per_reply()
            + (flights(child).len() as i32 - 1) * params::hunt_reduction_per_flight()
    }

    /// The quiescence search plays no quiet moves, so it would miss a quiet mate.
    #[inline(always)]
    pub(super) fn find_mate_in_one(&mut self, node: &Node) -> Option<Verdict> {
        if !self.is_hunting {
            return None;
        }
        let mv = mating_move(node.position)?;
        if node.task.is_pv() {
            self.variations.extend(node.task.ply, mv);
        }
        Some(Reason::MateInOne.gives(score::mate_at(node.task.ply + 1)))
    }
}

#[inline(never)]
fn mating_move(position: &Position) -> Option<Move> {
    let mates = |&mv: &Move| position.checks_directly(mv) && position.play(mv).is_checkmate();
    position.legal_moves().into_iter().find(mates)
}
