//! Random effects for the inner nodes of one search tree.
//!
//! A plan that a search finds and the net cannot see moves all of the tree's scores together. Taken
//! for independent errors, they teach the net to memorise the root. So each tree gets an offset of
//! its own, and the net learns mostly from the differences within it, which also choose the move.

use super::calibration::MAX_STEP;
use super::kernel;
use super::model::Model;
use super::sample::{Sample, sigmoid};
use crate::data::board::PackedBoard;
use crate::data::record::{InnerNode, LABEL_DEPTH};

/// Searches within this many plies meet nearly the same positions, and count as one tree.
const PLIES_PER_TREE: u16 = 7;
const NEWTON_STEPS: usize = 5;
/// The loss's second derivative by the logit, for a level position of unit weight.
const LEVEL_CURVATURE: f32 = 0.125;

/// Where a sample stands in the run of samples that is its tree.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum TreePlace {
    /// A played position or a tablebase label is first, and has no others.
    First,
    /// The same colour moves as in the first sample.
    SameMover,
    OtherMover,
}

impl TreePlace {
    /// Game files do not say who moves, but the boards of a tree are alike from the same side.
    pub fn after(first: &PackedBoard, board: &PackedBoard) -> Self {
        let [first, [own, enemy]] =
            [first, board].map(|board| board.piece_sets().by_color.map(|set| set.0));
        let distance =
            |own: u64, enemy: u64| (own ^ first[0]).count_ones() + (enemy ^ first[1]).count_ones();
        if distance(own, enemy) <= distance(enemy.swap_bytes(), own.swap_bytes()) {
            Self::SameMover
        } else {
            Self::OtherMover
        }
    }

    fn sign(self) -> f32 {
        if self == Self::OtherMover { -1.0 } else { 1.0 }
    }
}

/// The same number for the nodes of one tree, and none for a label that no search gave.
pub fn tree_of(node: &InnerNode) -> Option<u16> {
    (node.depth < LABEL_DEPTH).then_some(node.turn / PLIES_PER_TREE)
}

pub fn trees(samples: &[Sample]) -> impl Iterator<Item = &[Sample]> {
    samples.chunk_by(|_, next| next.place != TreePlace::First)
}

/// The samples that still have a loss once each tree's offset is taken from their targets.
/// `shared_error` is the share of a sample's squared error that is put down to its tree.
pub fn without_offsets(model: &Model, samples: &[Sample], shared_error: f32) -> Vec<Sample> {
    let logits = kernel::logits(model, samples);
    let (mut logits, mut kept) = (logits.as_slice(), Vec::new());
    for tree in trees(samples) {
        let logits = logits.split_off(..tree.len()).expect("each sample has a logit");
        let offset = if tree.len() > 1 { fit_offset(tree, logits, shared_error) } else { 0.0 };
        for (&sample, &logit) in tree.iter().zip(logits) {
            let odds_factor = (sample.place.sign() * offset).exp();
            let target = sample.target / (sample.target + (1.0 - sample.target) * odds_factor);
            let sample = Sample { target, ..sample };
            if sample.loss(sigmoid(logit)).0 > 0.0 {
                kept.push(sample);
            }
        }
    }
    kept
}

/// The logit for the first mover that best explains a tree's errors, with a ridge penalty.
fn fit_offset(tree: &[Sample], logits: &[f32], shared_error: f32) -> f32 {
    let penalty = LEVEL_CURVATURE * (1.0 - shared_error) / shared_error;
    let mut offset = 0.0;
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = (penalty * offset, penalty);
        for (sample, logit) in tree.iter().zip(logits) {
            let sign = sample.place.sign();
            let (first, second) = sample.derivatives(sigmoid(logit + sign * offset));
            slope += sign * first;
            curvature += second;
        }
        offset -= (slope / curvature).clamp(-MAX_STEP, MAX_STEP);
    }
    offset
}
