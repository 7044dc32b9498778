//! Hand-crafted features: inputs that say what the pieces do, such as "a rook hangs".
//!
//! A net could work these out from the squares alone, but only from far more games than we can
//! play. One move can change any of them, so they are extracted afresh for each evaluation, for
//! both sides at once in the lanes of a vector.

mod boards;
mod counts;
mod exchanges;
mod fills;
pub mod groups;
mod king_safety;
mod material;
mod pawns;
mod pieces;
mod side;
mod sink;
mod tactics;
mod threats;
mod x_rays;

pub use groups::{HANDCRAFTED_FEATURES, NO_FEATURE, VERSION_2_FEATURES, VERSION_4_FEATURES};
pub use sink::FeatureSink;

use self::fills::Rays;
use self::side::Side;
use super::{Simd, SimdOp};
use crate::chess::{Color, PieceKind, PieceSets};

/// Gives `sink` every hand-crafted feature of both sides.
pub struct Extraction<'a, S> {
    pub pieces: &'a PieceSets,
    pub sink: &'a mut S,
}

impl<S: FeatureSink> SimdOp for Extraction<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let Self { pieces, sink } = self;
        let us = &pieces::add_mobility(Side::new(simd, pieces), sink);
        let them = &us.enemy();
        let king_rays = Rays::new(us.pieces[PieceKind::King], us.all | them.all);
        threats::add_threats(us, them, sink);
        king_safety::add_king_safety(us, them, king_rays, sink);
        exchanges::add_exchanges(us, them, king_rays, sink);
        let target_rays = tactics::add_tactics(us, them, king_rays, sink);
        let x_raying = x_rays::sliders(us, them, target_rays);
        material::add_material(us, them, sink);
        pieces::add_piece_features(us, them, sink);
        pawns::add_pawn_structure(us, sink);

        // Passed pawns and x-rays are few, so they are taken one at a time.
        let (white, black) = (&us.maps(Color::White), &them.maps(Color::Black));
        pawns::add_passers(white, black, sink);
        pawns::add_passers(black, white, sink);
        x_rays::add_x_rays(x_raying.for_white(), white, black, sink);
        x_rays::add_x_rays(x_raying.for_black(), black, white, sink);
    }
}
