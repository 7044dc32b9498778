//! The forward pass: from the accumulators and the hand-crafted features to a score.

use std::hint::select_unpredictable;

use super::network::HandcraftedRows;
use super::simd::{Block, LANES, Simd, SimdOp};
use super::{Extraction, FeatureSink, Network, QA, QB, SCORE_SCALE};
use crate::chess::{Color, PieceSets, Position};
use crate::score::Score;

/// For a net whose hand-crafted features feed `N` blocks: a constant keeps those in registers.
pub struct Forward<'a, const N: usize> {
    pub network: &'a Network,
    /// White's accumulator, and then Black's. They are left as they were.
    pub rows: &'a mut [Block],
    pub position: &'a Position,
    /// The first `N` blocks of each with the hand-crafted features added.
    pub first_blocks: &'a mut [Block],
    /// Whether `first_blocks` is filled in already.
    pub is_extracted: bool,
}

impl<const N: usize> SimdOp for Forward<'_, N> {
    type Output = Score;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Score {
        let Self { network, rows, position, first_blocks, is_extracted } = self;
        let blocks = network.blocks_per_row();
        let (white, black) = rows[..2 * blocks].split_at_mut(blocks);
        let first: &mut [[Block; N]; 2] =
            first_blocks.as_chunks_mut().0.first_chunk_mut().expect("there is room for both sides");
        if !is_extracted {
            let mut sums = HandcraftedSums::new(simd, network);
            Extraction { pieces: &PieceSets::new(position), sink: &mut sums }.run(simd);
            *first = sums.added_to([white, black]);
        }

        let bucket = network.shape().bucket(position.occupied().len());
        let ([ours, theirs], bias) = network.output_layer(bucket);
        let is_white = position.side_to_move() == Color::White;
        let weights = select_unpredictable(is_white, [ours, theirs], [theirs, ours]);
        let with_handcrafted = simd.forward([&first[0], &first[1]], weights);
        let others = simd.forward([&white[N..], &black[N..]], [&weights[0][N..], &weights[1][N..]]);
        let mut output = i64::from(with_handcrafted.wrapping_add(others) / QA) + i64::from(bias);

        if let Some(head) = network.head() {
            // The head reads whole rows, so the first blocks stand in them for the while.
            swap_first(first, [white, black]);
            let hidden = select_unpredictable(is_white, [&*white, &*black], [&*black, &*white]);
            output += head.forward(simd, hidden, bucket);
            swap_first(first, [white, black]);
        }
        (output * i64::from(SCORE_SCALE) / i64::from(QA * QB)) as Score
    }
}

#[inline(always)]
fn swap_first<const N: usize>(first: &mut [[Block; N]; 2], rows: [&mut [Block]; 2]) {
    for (first, row) in first.iter_mut().zip(rows) {
        first.swap_with_slice(&mut row[..N]);
    }
}

/// What the hand-crafted features add to the first blocks of each accumulator.
struct HandcraftedSums<'a, S, const N: usize> {
    simd: S,
    rows: &'a HandcraftedRows<N>,
    shift: u32,
    by_side: [[Block; N]; 2],
}

impl<'a, S: Simd, const N: usize> HandcraftedSums<'a, S, N> {
    /// The sums start from a half, so that the shift rounds them to the nearest.
    #[inline(always)]
    fn new(simd: S, network: &'a Network) -> Self {
        let shift = network.handcrafted_shift();
        let half = Block([(1 << shift) / 2; LANES]);
        Self { simd, rows: network.handcrafted_rows(), shift, by_side: [[half; N]; 2] }
    }

    #[inline(always)]
    fn added_to(self, accumulators: [&[Block]; 2]) -> [[Block; N]; 2] {
        let Self { simd, shift, mut by_side, .. } = self;
        for (sums, accumulator) in by_side.iter_mut().zip(accumulators) {
            for (sum, &units) in sums.iter_mut().zip(&accumulator[..N]) {
                *sum = simd.add(units, simd.shift_right(*sum, shift));
            }
        }
        by_side
    }
}

impl<S: Simd, const N: usize> FeatureSink for HandcraftedSums<'_, S, N> {
    #[inline(always)]
    fn add(&mut self, owner: Color, feature: usize) {
        for (side, row) in [owner, !owner].into_iter().zip(&self.rows[feature]) {
            for (sum, &weights) in self.by_side[side.index()].iter_mut().zip(row) {
                *sum = self.simd.add(*sum, weights);
            }
        }
    }
}
