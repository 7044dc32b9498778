//! Hand-crafted features: inputs that say what the pieces do, such as "a rook hangs".
//!
//! A net could work these out from the squares alone, but only from far more games than we can
//! play. One move can change any of them, so they are extracted afresh for each evaluation.

pub mod groups;
mod king_safety;
mod material;
mod pawns;
mod pieces;
mod sink;
mod tactics;
mod threats;

pub use groups::{HANDCRAFTED_FEATURES, VERSION_2_FEATURES};
pub use sink::FeatureSink;

use crate::chess::{AttackMaps, Color, PieceSets};

/// They feed only this many hidden units of each perspective, the first ones.
pub const HANDCRAFTED_UNITS: usize = 32;

/// Gives `sink` every hand-crafted feature of both sides.
#[inline(always)]
pub fn extract_features(pieces: &PieceSets, sink: &mut impl FeatureSink) {
    let white = pieces::add_mobility(pieces, Color::White, sink);
    let black = pieces::add_mobility(pieces, Color::Black, sink);
    extract_side(&white, &black, sink);
    extract_side(&black, &white, sink);
}

#[inline(always)]
fn extract_side(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    threats::add_threats(us, them, sink);
    king_safety::add_king_safety(us, them, sink);
    pawns::add_pawn_features(us, them, sink);
    material::add_material(us, them, sink);
    pieces::add_piece_features(us, them, sink);
    tactics::add_tactics(us, them, sink);
}
