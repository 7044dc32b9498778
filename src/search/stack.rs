//! What the search keeps for each ply of the line that it is on.

use std::ops::{Index, IndexMut};

use super::history::Played;
use crate::chess::Move;
use crate::score::{MAX_PLY, Score};

/// How far a node may look back, even from the root.
const LOOK_BACK: usize = 6;
/// How far a node may look ahead, even from the last ply.
const LOOK_AHEAD: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The move being searched from this ply; `None` for a passed turn and before the root.
    pub played: Option<Played>,
    /// The corrected static evaluation; `None` in check.
    pub eval: Option<Score>,
    /// The last quiet move that caused a cutoff at this ply.
    pub killer: Option<Move>,
    /// How many plies the move being searched is reduced by.
    pub reduction: i32,
    /// How many nodes at this ply have cut off since their grandparent began.
    pub cutoffs: i32,
}

pub struct Stack([Frame; LOOK_BACK + MAX_PLY + LOOK_AHEAD]);

impl Stack {
    pub fn new() -> Self {
        Self([Frame::default(); _])
    }

    pub fn before(&self, ply: usize, distance: usize) -> &Frame {
        &self.0[LOOK_BACK + ply - distance]
    }
}

impl Index<usize> for Stack {
    type Output = Frame;

    fn index(&self, ply: usize) -> &Frame {
        self.before(ply, 0)
    }
}

impl IndexMut<usize> for Stack {
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.0[LOOK_BACK + ply]
    }
}

/// The best line from each PV node on the current path.
#[derive(Default)]
pub struct Variations(Vec<Vec<Move>>);

impl Variations {
    pub fn clear(&mut self, ply: usize) {
        if self.0.len() < ply + 2 {
            self.0.resize_with(ply + 2, Vec::new);
        }
        self.0[ply].clear();
        self.0[ply + 1].clear();
    }

    /// Makes the line at `ply` be `mv` and then the line at the next ply.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        if let [line, continuation, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.append(continuation);
        }
    }

    pub fn of_root(&self) -> &[Move] {
        &self.0[0]
    }
}
