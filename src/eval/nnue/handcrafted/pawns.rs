//! Features of the pawn structure and of passed pawns.

use super::groups::{PASSER, PASSER_KINGS, PASSER_PATH, PASSER_RACE, PAWN_STRUCTURE};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::PieceKind::{King, Pawn, Rook};
use crate::chess::{AttackMaps, Square};
use crate::eval::nnue::simd::Vector;

#[inline(always)]
pub fn add_pawn_structure<V: Vector>(us: &Side<V>, sink: &mut impl LaneSink) {
    let pawns = us.pieces[Pawn];
    let isolated = pawns & !pawns.files().flanks();
    let doubled = pawns & pawns.swept_down().down();
    let connected = pawns & (us.attacks[Pawn] | pawns.flanks());
    sink.add_for_sides(PAWN_STRUCTURE.features([
        isolated.len(),
        doubled.any(),
        connected.len() / 2,
    ]));
}

#[inline(always)]
pub fn add_passers(us: &AttackMaps, them: &AttackMaps, sink: &mut impl LaneSink) {
    let stoppers = them.pieces[Pawn] | them.attacks[Pawn] | us.pieces[Pawn].advanced(them.color);
    for pawn in us.pieces[Pawn] & !stoppers.swept(them.color) {
        add_passer(pawn, us, them, sink);
    }
}

#[inline(always)]
fn add_passer(pawn: Square, us: &AttackMaps, them: &AttackMaps, sink: &mut impl LaneSink) {
    let steps = usize::from(pawn.relative_to(us.color).rank().saturating_sub(1));
    let next = pawn.offset(us.color.forward());
    let opposed = (them.all | them.attacks_once).contains(next);
    let supported = (us.attacks_once & !them.all).contains(next);
    let defended = us.attacks_once.contains(pawn);
    let counts = [steps, opposed.into(), supported.into(), defended.into()];
    sink.add(us.color, PASSER.feature(counts));

    let distance = |side: &AttackMaps| usize::from(side.pieces[King].lowest().distance(next));
    sink.add(
        us.color,
        PASSER_KINGS.feature([steps, (4 + distance(them)).saturating_sub(distance(us))]),
    );

    let (path, behind) = (next.bitboard().swept(us.color), pawn.bitboard().swept(them.color));
    let barred = path & (them.all | them.attacks_once & !us.attacks_once);
    let rook_behind = |side: &AttackMaps| {
        usize::from((behind & side.pieces[Rook]).any() & side.attacks[Rook].contains(pawn))
    };
    sink.add(
        us.color,
        PASSER_PATH.feature([steps, barred.len(), rook_behind(us), rook_behind(them)]),
    );

    let goal = Square::new(pawn.file(), us.color.relative_rank(7));
    let lateness =
        (usize::from(them.pieces[King].lowest().distance(goal)) + steps).saturating_sub(6);
    let chase = [steps, them.non_pawn_pieces().len(), (path & them.pieces[King]).len(), lateness];
    sink.add(us.color, PASSER_RACE.feature(chase));
}
