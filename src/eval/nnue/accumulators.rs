//! The accumulator stack: the hidden layer of each position on the current line, updated incrementally.

use std::cell::Cell;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::forward::Forward;
use super::simd::{Block, Kernel, Simd, SimdOp};
use super::{Network, Perspective};
use crate::chess::{Color, DirtyPieces, Piece, PieceKind, Position};
use crate::score::Score;

pub struct Accumulators {
    network: Arc<Network>,
    /// For each position of the line, White's accumulator and then Black's.
    rows: Vec<Block>,
    /// Where the last position's rows begin.
    top: usize,
    /// The last position's first blocks with its hand-crafted features added, once it has been
    /// evaluated. They hold after a null move too.
    first_blocks: Cell<Option<[Block; 2]>>,
}

impl Network {
    /// Evaluates from scratch, for the side to move. A search uses `Accumulators` instead.
    pub fn evaluate(self: &Arc<Self>, position: &Position) -> Score {
        Accumulators::new(Arc::clone(self), position).evaluate(position)
    }
}

impl Accumulators {
    pub fn new(network: Arc<Network>, root: &Position) -> Self {
        let mut accumulators =
            Self { network, rows: Vec::new(), top: 0, first_blocks: Cell::new(None) };
        accumulators.set_root(root);
        accumulators
    }

    #[inline(always)]
    pub fn kernel(&self) -> Kernel {
        self.network.kernel()
    }

    pub fn set_root(&mut self, root: &Position) {
        self.top = 0;
        self.compute_top(None, root);
    }

    /// Follows a move to `position`. The update is eager, since it overlaps the TT prefetch.
    #[inline(always)]
    pub fn push(&mut self, dirty: &DirtyPieces, position: &Position) {
        self.top += 2 * self.network.blocks_per_row();
        self.compute_top(Some(dirty), position);
    }

    pub fn pop(&mut self) {
        self.top -= 2 * self.network.blocks_per_row();
        self.first_blocks.set(None);
    }

    /// Evaluates the position that the pushed moves have reached.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position) -> Score {
        let (network, rows) = (&*self.network, &self.rows[self.top..]);
        network.kernel().run(Forward { network, rows, position, first_blocks: &self.first_blocks })
    }

    #[inline(always)]
    fn compute_top(&mut self, dirty: Option<&DirtyPieces>, position: &Position) {
        self.first_blocks.set(None);
        let network = &*self.network;
        let end = self.top + 2 * network.blocks_per_row();
        if self.rows.len() < end {
            self.rows.resize(end, Block::ZERO);
        }
        let (earlier, rows) = self.rows.split_at_mut(self.top);
        network.kernel().run(Update { network, earlier, rows, dirty, position });
    }
}

/// Whether `side`'s king crosses the middle of the board, which renumbers all of its features.
#[inline(always)]
fn needs_refresh(dirty: &DirtyPieces, side: Color) -> bool {
    let DirtyPieces { removed, added, .. } = dirty;
    (removed.piece == Piece::new(side, PieceKind::King))
        & (Perspective::new(side, removed.square) != Perspective::new(side, added.square))
}

struct Update<'a> {
    network: &'a Network,
    earlier: &'a [Block],
    rows: &'a mut [Block],
    /// The move that led to `position`; `None` at the root.
    dirty: Option<&'a DirtyPieces>,
    position: &'a Position,
}

impl SimdOp for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, simd: impl Simd) {
        self.compute(simd, Color::White);
        self.compute(simd, Color::Black);
    }
}

impl Update<'_> {
    #[inline(always)]
    fn compute(&mut self, simd: impl Simd, side: Color) {
        let (network, blocks) = (self.network, self.network.blocks_per_row());
        let perspective = Perspective::new(side, self.position.king(side));
        let row = |placement| network.feature_row(perspective.feature(placement));
        let after = &mut self.rows[side.index() * blocks..][..blocks];
        let Some(dirty) = self.dirty.filter(|dirty| !needs_refresh(dirty, side)) else {
            let active: ArrayVec<_, 32> = self.position.placements().map(row).collect();
            return simd.update(after, network.feature_biases(), &active, &[]);
        };
        let before = &self.earlier[self.earlier.len() - (2 - side.index()) * blocks..][..blocks];
        let (added, removed) = (row(dirty.added), row(dirty.removed));
        match (dirty.also_removed, dirty.also_added) {
            (None, _) => simd.update(after, before, &[added], &[removed]),
            (Some(victim), None) => simd.update(after, before, &[added], &[removed, row(victim)]),
            (Some(from), Some(to)) => {
                simd.update(after, before, &[added, row(to)], &[removed, row(from)]);
            }
        }
    }
}
