//! The search stack: what is kept for each ply of the current line.

use std::ops::{Index, IndexMut};

use super::played::Played;
use crate::chess::Move;
use crate::score::{MAX_PLY, Score};

/// How far a node may look back, even from the root.
const LOOK_BACK: usize = 6;
/// How far a node may look ahead, even from the last ply.
const LOOK_AHEAD: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The move being searched from this ply; `None` for a null move and before the root.
    pub played: Option<Played>,
    /// The corrected static evaluation; `None` in check.
    pub eval: Option<Score>,
    /// The last quiet move that caused a cutoff at this ply.
    pub killer: Option<Move>,
    pub tt_pv: bool,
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

    /// Resets the killer at ply + 1 and the cutoff count at ply + 2, to keep them local.
    pub fn reset_ahead_of(&mut self, ply: usize) {
        self[ply + 1].killer = None;
        self[ply + 2].cutoffs = 0;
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
