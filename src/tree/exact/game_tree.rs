//! What the textbook algorithms need of a game.

use crate::score::Score;
use crate::search::{NodeResult, Reason};
use crate::tree::record::{Spot, Step, Supplier};

/// A game, seen from one node at a time. Scores are from the side to move.
pub trait GameTree {
    type Move: Copy + Into<Step>;

    /// Whether a shallow search says anything about a deeper one.
    const REWARDS_DEEPENING: bool;

    fn spot(&self) -> Spot<'_>;

    /// Every move, likeliest first. `tt_move` was the best at an earlier visit.
    fn moves(&self, tt_move: Option<Self::Move>, depth: i32) -> Vec<(Self::Move, Supplier)>;

    fn play(&mut self, mv: Self::Move);

    fn take_back(&mut self);

    fn evaluate(&mut self) -> Score;

    /// The same for all ways to reach this position.
    fn key(&self) -> u64;

    /// Stands for all that the way here adds to the position's value at `depth`.
    fn history_key(&self, _depth: i32) -> u64 {
        0
    }

    /// The result, if there is no move.
    fn dead_end(&self) -> Option<NodeResult> {
        None
    }

    /// The rule by which the game is drawn although there may be moves.
    fn draw(&self) -> Option<Reason> {
        None
    }

    fn note_cutoff(&mut self, _mv: Self::Move, _depth: i32) {}
}
