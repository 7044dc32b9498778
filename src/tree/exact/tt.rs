//! The TT of exact mode. It never changes a value, only the work of finding it.

use std::collections::HashMap;

use crate::score::{INFINITE, Score};

/// Beyond this the TT starts afresh.
const MAX_ENTRIES: usize = 3_000_000;

/// What is proven about a value.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: -INFINITE, upper: INFINITE };

    /// The fail-soft answer for a window, if these bounds are enough to give one.
    pub fn answer(self, alpha: Score, beta: Score) -> Option<Score> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// Takes in the result of a fail-soft search.
    pub fn narrow(&mut self, score: Score, alpha: Score, beta: Score) {
        if score > alpha {
            self.lower = self.lower.max(score);
        }
        if score < beta {
            self.upper = self.upper.min(score);
        }
    }
}

/// Bounds hold only for the same position, at the same depth, after a history that matters alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    pub position: u64,
    pub history: u64,
    pub depth: i32,
}

#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub bounds: Bounds,
    /// The move that reaches the lower bound.
    pub proof: Option<M>,
}

pub struct Tt<M> {
    entries: HashMap<Question, Entry<M>>,
    /// By position alone, for ordering.
    best_moves: HashMap<u64, M>,
}

impl<M: Copy> Tt<M> {
    pub fn new() -> Self {
        Self { entries: HashMap::new(), best_moves: HashMap::new() }
    }

    /// The next iteration meets each depth at another ply, where mates score differently.
    pub fn forget_bounds(&mut self) {
        self.entries.clear();
    }

    pub fn probe(&self, question: Question) -> (Option<Entry<M>>, Option<M>) {
        (self.entries.get(&question).copied(), self.best_moves.get(&question.position).copied())
    }

    pub fn store(&mut self, question: Question, bounds: Bounds, best_move: Option<M>) {
        if self.entries.len().max(self.best_moves.len()) >= MAX_ENTRIES {
            self.entries.clear();
            self.best_moves.clear();
        }
        let proof = best_move.or_else(|| self.entries.get(&question)?.proof);
        self.entries.insert(question, Entry { bounds, proof });
        self.best_moves.extend(best_move.map(|mv| (question.position, mv)));
    }
}
