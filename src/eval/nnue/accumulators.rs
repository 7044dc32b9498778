//! The accumulator stack: the hidden layer of each position on the current line, updated incrementally.

use std::sync::Arc;

use super::forward::Forward;
use super::refresh::RefreshCache;
use super::simd::{Block, Kernel, LANES, Simd, SimdOp};
use super::{MAX_HANDCRAFTED_UNITS, Network, Perspective};
use crate::chess::{Color, DirtyPieces, Piece, PieceKind, Position};
use crate::score::Score;

pub struct Accumulators {
    network: Arc<Network>,
    /// For each position of the line, White's accumulator and then Black's.
    rows: Vec<Block>,
    /// Where the last position's rows begin.
    top: usize,
    refresh_cache: RefreshCache,
    /// The last position's first blocks with its hand-crafted features added, if `is_extracted`.
    /// They hold after a null move too.
    first_blocks: [Block; 2 * MAX_HANDCRAFTED_UNITS / LANES],
    is_extracted: bool,
}

impl Network {
    /// Evaluates from scratch, for the side to move. A search uses `Accumulators` instead.
    pub fn evaluate(self: &Arc<Self>, position: &Position) -> Score {
        Accumulators::new(Arc::clone(self), position).evaluate(position)
    }
}

impl Accumulators {
    pub fn new(network: Arc<Network>, root: &Position) -> Self {
        let mut accumulators = Self {
            refresh_cache: RefreshCache::new(&network),
            network,
            rows: Vec::new(),
            top: 0,
            first_blocks: [Block::ZERO; 2 * MAX_HANDCRAFTED_UNITS / LANES],
            is_extracted: false,
        };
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
        self.is_extracted = false;
    }

    /// Evaluates the position that the pushed moves have reached.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        match self.network.shape().handcrafted_units / LANES {
            1 => self.forward::<1>(position),
            2 => self.forward::<2>(position),
            _ => self.forward::<4>(position),
        }
    }

    #[inline(always)]
    fn forward<const N: usize>(&mut self, position: &Position) -> Score {
        self.network.kernel().run(Forward::<N> {
            network: &self.network,
            rows: &mut self.rows[self.top..],
            position,
            first_blocks: &mut self.first_blocks,
            is_extracted: std::mem::replace(&mut self.is_extracted, true),
        })
    }

    #[inline(always)]
    fn compute_top(&mut self, dirty: Option<&DirtyPieces>, position: &Position) {
        self.is_extracted = false;
        let network = &*self.network;
        let end = self.top + 2 * network.blocks_per_row();
        if self.rows.len() < end {
            self.rows.resize(end, Block::ZERO);
        }
        let (earlier, rows) = self.rows.split_at_mut(self.top);
        let refresh_cache = &mut self.refresh_cache;
        network.kernel().run(Update { network, refresh_cache, earlier, rows, dirty, position });
    }
}

struct Update<'a> {
    network: &'a Network,
    refresh_cache: &'a mut RefreshCache,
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
        let seen_from = |king| Perspective::new(side, king, network.shape().king_buckets);
        let perspective = seen_from(self.position.king(side));
        let needs_refresh = |&DirtyPieces { removed, .. }: &DirtyPieces| {
            (removed.piece == Piece::new(side, PieceKind::King))
                & (seen_from(removed.square) != perspective)
        };
        let row = |placement| network.feature_row(perspective.feature(placement));
        let after = &mut self.rows[side.index() * blocks..][..blocks];
        let Some(dirty) = self.dirty.filter(|dirty| !needs_refresh(dirty)) else {
            return self.refresh_cache.refresh(simd, network, perspective, self.position, after);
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
