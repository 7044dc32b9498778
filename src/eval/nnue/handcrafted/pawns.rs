//! Features of the pawn structure and of passed pawns.

use super::FeatureSink;
use super::groups::{PASSER, PASSER_KINGS, PASSER_PATH, PASSER_RACE, PAWN_STRUCTURE};
use crate::chess::PieceKind::{King, Pawn, Rook};
use crate::chess::{AttackMaps, Square};

#[inline(always)]
pub fn add_pawn_features(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let pawns = us.pieces[Pawn];
    let isolated = pawns & !pawns.files().flanks();
    let doubled = pawns & pawns.advanced(them.color).swept(them.color);
    let connected = pawns & (us.attacks[Pawn] | pawns.flanks());
    sink.add(
        us.color,
        PAWN_STRUCTURE.feature([isolated.len(), doubled.len(), connected.len() / 2]),
    );

    let stoppable = (them.pieces[Pawn] | them.attacks[Pawn]).swept(them.color);
    for pawn in pawns & !stoppable & !doubled {
        add_passer(pawn, us, them, sink);
    }
}

#[inline(always)]
fn add_passer(pawn: Square, us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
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
