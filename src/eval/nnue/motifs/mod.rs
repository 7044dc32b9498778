//! Motifs: inputs that say what the pieces do, such as "a rook hangs" or "a knight has a safe check".
//!
//! A net could work these out from the squares alone, but only from far more games than we can
//! play. One move can change any of them, so they are found afresh for each evaluation.

mod army;
pub mod families;
mod officers;
mod pawns;
mod survey;
mod tactics;

pub use army::{Army, Men};
pub use families::{MOTIFS, MOTIFS_OF_VERSION_2};

use crate::chess::Color;

/// Motifs feed only the first hidden units of each side, this many.
pub const MOTIF_UNITS: usize = super::kernels::LANES;

/// Whatever receives a position's motifs.
pub trait Tally {
    /// `motif` is below `MOTIFS`, and may come more than once.
    fn note(&mut self, owner: Color, motif: usize);
}

/// For those who want only the armies.
impl Tally for () {
    fn note(&mut self, _: Color, _: usize) {}
}
