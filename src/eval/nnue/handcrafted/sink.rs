//! Where hand-crafted features go: into an accumulator in play, and into a list in training.

use crate::chess::Color;

pub trait FeatureSink {
    /// `feature` is below `HANDCRAFTED_FEATURES`, and may come more than once.
    fn add(&mut self, owner: Color, feature: usize);
}
