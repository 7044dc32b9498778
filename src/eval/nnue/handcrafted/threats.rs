//! Features of threats: hanging and attacked pieces.

use super::groups::{TENSION, THREATS};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

#[inline(always)]
pub fn add_threats<V: Vector>(us: &Side<V>, them: &Side<V>, sink: &mut impl LaneSink) {
    let hanging = them.attacks_once & !us.attacks_once;
    let outnumbered = hanging | them.attacks_twice & !us.attacks_twice & !us.attacks[Pawn];
    let [by_pawns, by_minors, by_rooks] = them.attacks_by_value();
    sink.add_for_sides(THREATS.of_sizes([
        us.pieces[Queen] & (hanging | by_rooks),
        us.pieces[Rook] & (hanging | by_minors),
        (us.pieces[Knight] | us.pieces[Bishop]) & (hanging | by_pawns),
        us.pieces[Pawn] & outnumbered,
    ]));

    let pushes = them.pieces[Pawn].down() & !(us.all | them.all | us.attacks[Pawn]);
    sink.add_for_sides(TENSION.of_sizes([
        us.non_pawn_pieces() & outnumbered,
        us.non_pawn_pieces() & them.attacks_once,
        us.loose(),
        us.non_pawn_pieces() & pushes.rotated(-1).flanks(),
    ]));
}
