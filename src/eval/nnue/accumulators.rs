//! The hidden layers along the line being searched.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::kernels::{Block, Simd, Task};
use super::network::{MotifRows, dequantise};
use super::{Men, Network, Tally, View};
use crate::chess::{Changes, Color, Piece, PieceKind, Position};
use crate::score::Score;

pub struct Accumulators {
    network: Arc<Network>,
    /// For each position of the line, White's hidden layer and then Black's.
    rows: Vec<Block>,
    /// Where the last position's rows begin.
    top: usize,
}

impl Accumulators {
    pub fn new(network: Arc<Network>, root: &Position) -> Self {
        let mut accumulators = Self { network, rows: Vec::new(), top: 0 };
        accumulators.set_root(root);
        accumulators
    }

    pub fn set_root(&mut self, root: &Position) {
        self.top = 0;
        self.compute_top(None, root);
    }

    /// Follows a move to `position`. Not every position is evaluated, but a search would spend
    /// this time waiting for the table anyway.
    #[inline(always)]
    pub fn push(&mut self, changes: &Changes, position: &Position) {
        self.top += 2 * self.network.blocks_per_row();
        self.compute_top(Some(changes), position);
    }

    pub fn pop(&mut self) {
        self.top -= 2 * self.network.blocks_per_row();
    }

    /// Evaluates the position that the pushed moves have reached.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position) -> Score {
        let (network, rows) = (&*self.network, &self.rows[self.top..]);
        network.kernel().run(Evaluate { network, rows, position })
    }

    #[inline(always)]
    fn compute_top(&mut self, changes: Option<&Changes>, position: &Position) {
        let network = &*self.network;
        let end = self.top + 2 * network.blocks_per_row();
        if self.rows.len() < end {
            self.rows.resize(end, Block::ZERO);
        }
        let (earlier, rows) = self.rows.split_at_mut(self.top);
        network.kernel().run(Update { network, earlier, rows, changes, position });
    }
}

/// Whether `side`'s king crosses the middle of the board, which renumbers all of its features.
#[inline(always)]
fn flips_view(changes: &Changes, side: Color) -> bool {
    let Changes { lifted, put, .. } = changes;
    (lifted.piece == Piece::new(side, PieceKind::King))
        & (View::new(side, lifted.square) != View::new(side, put.square))
}

struct Update<'a> {
    network: &'a Network,
    earlier: &'a [Block],
    rows: &'a mut [Block],
    /// The move that led to `position`; `None` at the root.
    changes: Option<&'a Changes>,
    position: &'a Position,
}

impl Task for Update<'_> {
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
        let view = View::new(side, self.position.king(side));
        let row = |placement| network.feature_row(view.feature(placement));
        let after = &mut self.rows[side.index() * blocks..][..blocks];
        let Some(changes) = self.changes.filter(|changes| !flips_view(changes, side)) else {
            let active: ArrayVec<_, 32> = self.position.placements().map(row).collect();
            return simd.update(after, network.feature_biases(), &active, &[]);
        };
        let before = &self.earlier[self.earlier.len() - (2 - side.index()) * blocks..][..blocks];
        let (put, lifted) = (row(changes.put), row(changes.lifted));
        match (changes.also_lifted, changes.also_put) {
            (None, _) => simd.update(after, before, &[put], &[lifted]),
            (Some(victim), None) => simd.update(after, before, &[put], &[lifted, row(victim)]),
            (Some(from), Some(to)) => {
                simd.update(after, before, &[put, row(to)], &[lifted, row(from)]);
            }
        }
    }
}

struct Evaluate<'a> {
    network: &'a Network,
    rows: &'a [Block],
    position: &'a Position,
}

impl Task for Evaluate<'_> {
    type Output = Score;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Score {
        let Self { network, rows, position } = self;
        let blocks = network.blocks_per_row();
        let (white, black) = rows[..2 * blocks].split_at(blocks);
        let mut first =
            MotifUnits { simd, rows: network.motif_rows(), by_side: [white[0], black[0]] };
        Men::new(position).survey(&mut first);

        let (mut weights, bias) = network.output_layer(position.occupied().len());
        weights.swap(0, position.side_to_move().index());
        let with_motifs = simd.forward([&first.by_side[..1], &first.by_side[1..]], weights);
        let others = simd.forward([&white[1..], &black[1..]], [&weights[0][1..], &weights[1][1..]]);
        dequantise(with_motifs.wrapping_add(others), bias)
    }
}

/// The first block of each side's hidden layer, while the motifs are added to it.
struct MotifUnits<'a, S> {
    simd: S,
    rows: &'a MotifRows,
    by_side: [Block; 2],
}

impl<S: Simd> Tally for MotifUnits<'_, S> {
    #[inline(always)]
    fn note(&mut self, owner: Color, motif: usize) {
        for (side, row) in [owner, !owner].into_iter().zip(self.rows[motif]) {
            self.by_side[side.index()] = self.simd.add(self.by_side[side.index()], row);
        }
    }
}
