//! The forward pass: from the accumulators and the hand-crafted features to a score.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::network::HandcraftedRows;
use super::simd::{Block, Simd, SimdOp};
use super::{Extraction, FeatureSink, Network, QA, QB, SCORE_SCALE};
use crate::chess::{Color, PieceSets, Position};
use crate::score::Score;

pub struct Forward<'a> {
    pub network: &'a Network,
    /// White's accumulator, and then Black's.
    pub rows: &'a [Block],
    pub position: &'a Position,
    /// Filled in unless they are known already.
    pub first_blocks: &'a Cell<Option<[Block; 2]>>,
}

impl SimdOp for Forward<'_> {
    type Output = Score;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Score {
        let Self { network, rows, position, first_blocks } = self;
        let blocks = network.blocks_per_row();
        let (white, black) = rows[..2 * blocks].split_at(blocks);
        let first = match first_blocks.get() {
            Some(known) => known,
            None => {
                let (rows, by_side) = (network.handcrafted_rows(), [white[0], black[0]]);
                let mut units = HandcraftedUnits { simd, rows, by_side };
                Extraction { pieces: &PieceSets::new(position), sink: &mut units }.run(simd);
                first_blocks.set(Some(units.by_side));
                units.by_side
            }
        };

        let ([ours, theirs], bias) = network.output_layer(position.occupied().len());
        let is_white = position.side_to_move() == Color::White;
        let weights = select_unpredictable(is_white, [ours, theirs], [theirs, ours]);
        let with_handcrafted = simd.forward([&first[..1], &first[1..]], weights);
        let others = simd.forward([&white[1..], &black[1..]], [&weights[0][1..], &weights[1][1..]]);
        dequantise(with_handcrafted.wrapping_add(others), bias)
    }
}

/// The first block of each accumulator, while the hand-crafted features are added to it.
struct HandcraftedUnits<'a, S> {
    simd: S,
    rows: &'a HandcraftedRows,
    by_side: [Block; 2],
}

impl<S: Simd> FeatureSink for HandcraftedUnits<'_, S> {
    #[inline(always)]
    fn add(&mut self, owner: Color, feature: usize) {
        for (side, row) in [owner, !owner].into_iter().zip(self.rows[feature]) {
            self.by_side[side.index()] = self.simd.add(self.by_side[side.index()], row);
        }
    }
}

/// Turns the weighted sum of SCReLU activations into a score.
#[inline(always)]
fn dequantise(sum: i32, bias: i32) -> Score {
    let output = i64::from(sum / QA) + i64::from(bias);
    (output * i64::from(SCORE_SCALE) / i64::from(QA * QB)) as Score
}
