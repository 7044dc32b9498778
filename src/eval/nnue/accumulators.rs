//! The hidden layers along the line being searched, brought up to date only when needed.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::kernels::{Block, Simd, Task};
use super::network::{MotifRows, dequantise};
use super::{Men, Network, Tally, View};
use crate::chess::{Changes, Color, PieceKind, Position};
use crate::score::Score;

#[derive(Clone, Copy)]
struct Step {
    /// The move that led here; `None` at the root.
    changes: Option<Changes>,
    /// By side: whether its hidden layer for this step has been computed.
    computed: [bool; 2],
}

pub struct Accumulators {
    network: Arc<Network>,
    steps: Vec<Step>,
    /// By side: one row for each step.
    rows: [Vec<Block>; 2],
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let steps = vec![Step { changes: None, computed: [false; 2] }];
        Self { network, steps, rows: [Vec::new(), Vec::new()] }
    }

    pub fn set_root(&mut self, root: &Position) {
        self.steps.truncate(1);
        self.steps[0].computed = [false; 2];
        self.evaluate(root);
    }

    #[inline(always)]
    pub fn push(&mut self, changes: Changes) {
        self.steps.push(Step { changes: Some(changes), computed: [false; 2] });
    }

    pub fn pop(&mut self) {
        self.steps.pop();
    }

    /// Evaluates the position that the pushed moves have reached.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let blocks_needed = self.steps.len() * self.network.blocks_per_row();
        if self.rows[0].len() < blocks_needed {
            self.rows.iter_mut().for_each(|rows| rows.resize(blocks_needed, Block::ZERO));
        }
        self.network.kernel().run(Evaluate { accumulators: self, position })
    }

    /// Computes one side's hidden layer for the last step, from the nearest computed one.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd, side: Color, position: &Position) {
        let view = View::new(side, position.king(side));
        let last = self.steps.len() - 1;
        let mut known = last;
        while !self.steps[known].computed[side.index()] {
            match self.steps[known].changes {
                Some(changes) if !flips_view(&changes, side) => known -= 1,
                _ => return self.rebuild(simd, side, position),
            }
        }
        let (network, blocks) = (&*self.network, self.network.blocks_per_row());
        for index in known + 1..=last {
            let step = &mut self.steps[index];
            let Some(changes) = step.changes else { continue };
            let pair = &mut self.rows[side.index()][(index - 1) * blocks..][..2 * blocks];
            let (before, after) = pair.split_at_mut(blocks);
            let put = network.feature_row(view.feature(changes.put));
            let lifted = network.feature_row(view.feature(changes.lifted));
            if let Some(also_lifted) = changes.also_lifted {
                let lifted = [lifted, network.feature_row(view.feature(also_lifted))];
                if let Some(rook) = changes.also_put {
                    let rook = network.feature_row(view.feature(rook));
                    simd.update(after, before, &[put, rook], &lifted);
                } else {
                    simd.update(after, before, &[put], &lifted);
                }
            } else {
                simd.update(after, before, &[put], &[lifted]);
            }
            step.computed[side.index()] = true;
        }
    }

    #[inline(always)]
    fn rebuild(&mut self, simd: impl Simd, side: Color, position: &Position) {
        let view = View::new(side, position.king(side));
        let (last, blocks) = (self.steps.len() - 1, self.network.blocks_per_row());
        let mut active = ArrayVec::<_, 32>::new();
        for placement in position.placements() {
            active.push(self.network.feature_row(view.feature(placement)));
        }
        let row = &mut self.rows[side.index()][last * blocks..][..blocks];
        simd.update(row, self.network.feature_biases(), &active, &[]);
        self.steps[last].computed[side.index()] = true;
    }

    #[inline(always)]
    fn last_row(&self, side: Color) -> &[Block] {
        let blocks = self.network.blocks_per_row();
        &self.rows[side.index()][(self.steps.len() - 1) * blocks..][..blocks]
    }
}

/// Whether `side`'s king crosses the middle of the board, which renumbers all of its features.
#[inline(always)]
fn flips_view(changes: &Changes, side: Color) -> bool {
    let Changes { lifted, put, .. } = changes;
    lifted.piece.kind() == PieceKind::King
        && lifted.piece.color() == side
        && View::new(side, lifted.square) != View::new(side, put.square)
}

struct Evaluate<'a> {
    accumulators: &'a mut Accumulators,
    position: &'a Position,
}

impl Task for Evaluate<'_> {
    type Output = Score;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Score {
        let Self { accumulators, position } = self;
        for side in Color::ALL {
            accumulators.catch_up(simd, side, position);
        }
        let (network, us) = (&*accumulators.network, position.side_to_move());
        let (white, black) =
            (accumulators.last_row(Color::White), accumulators.last_row(Color::Black));
        let mut first =
            MotifUnits { simd, rows: network.motif_rows(), by_side: [white[0], black[0]] };
        Men::new(position).survey(&mut first);

        let (mut weights, bias) = network.output_layer(position.occupied().len());
        weights.swap(0, us.index());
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
