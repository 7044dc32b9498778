//! Features of threats: hanging and attacked pieces.

use super::FeatureSink;
use super::groups::{TENSION, THREATS};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, attacks};

#[inline(always)]
pub fn add_threats(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let hanging = them.attacks_once & !us.attacks_once;
    let outnumbered = hanging | them.attacks_twice & !us.attacks_twice & !us.attacks[Pawn];
    let bad_for_minors = hanging | them.attacks[Pawn];
    let bad_for_rooks = bad_for_minors | them.attacks[Knight] | them.attacks[Bishop];
    let threats = [
        (us.pieces[Queen] & (bad_for_rooks | them.attacks[Rook])).len(),
        (us.pieces[Rook] & bad_for_rooks).len(),
        ((us.pieces[Knight] | us.pieces[Bishop]) & bad_for_minors).len(),
        (us.pieces[Pawn] & outnumbered).len(),
    ];
    sink.add(us.color, THREATS.feature(threats));

    let pushes = them.pieces[Pawn].advanced(them.color) & !(us.all | them.all | us.attacks[Pawn]);
    let tension = [
        (us.non_pawn_pieces() & outnumbered).len(),
        (us.non_pawn_pieces() & them.attacks_once).len(),
        us.loose().len(),
        (us.non_pawn_pieces() & attacks::pawns(them.color, pushes)).len(),
    ];
    sink.add(us.color, TENSION.feature(tension));
}
