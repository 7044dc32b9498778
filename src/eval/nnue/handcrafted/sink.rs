//! Where hand-crafted features go: into an accumulator in play, and into a list in training.

use super::NO_FEATURE;
use super::boards::Boards;
use super::counts::Counts;
use crate::chess::Color;
use crate::eval::nnue::simd::Vector;

pub trait FeatureSink {
    /// `feature` is below `HANDCRAFTED_FEATURES`, and may come more than once; or it is `NO_FEATURE`.
    fn add(&mut self, owner: Color, feature: usize);
}

/// Takes the features in the lanes of a vector.
pub trait LaneSink: FeatureSink {
    /// One feature for each side, from the low half.
    #[inline(always)]
    fn add_for_sides<V: Vector>(&mut self, features: Counts<V>) {
        // `NO_FEATURE` is all ones, so this also spares the sink a bounds check.
        let [white, black, ..] = features.0.lanes();
        self.add(Color::White, white as usize & NO_FEATURE);
        self.add(Color::Black, black as usize & NO_FEATURE);
    }

    /// Two features for each side.
    #[inline(always)]
    fn add_halves<V: Vector>(&mut self, features: Counts<V>) {
        self.add_for_sides(features);
        self.add_for_sides(Counts(features.0.swap_halves()));
    }

    /// One feature for each lane that has a piece.
    #[inline(always)]
    fn add_for_pieces<V: Vector>(&mut self, pieces: Boards<V>, features: Counts<V>) {
        self.add_halves(pieces.or_all_ones(features));
    }

    /// As `add_for_pieces`, for the low half.
    #[inline(always)]
    fn add_for_piece<V: Vector>(&mut self, piece: Boards<V>, features: Counts<V>) {
        self.add_for_sides(piece.or_all_ones(features));
    }
}

impl<S: FeatureSink> LaneSink for S {}
