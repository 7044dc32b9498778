//! Motifs of the pawn structure and of passed pawns.

use super::Tally;
use super::army::Army;
use super::families::{CHASE, PASSER, PATH, RACE, STRUCTURE};
use crate::chess::PieceKind::{King, Pawn, Rook};
use crate::chess::Square;

#[inline(always)]
pub fn note_pawns(us: &Army, them: &Army, tally: &mut impl Tally) {
    let pawns = us.men[Pawn];
    let isolated = pawns & !pawns.files().flanks();
    let doubled = pawns & pawns.advanced(them.color).swept(them.color);
    let connected = pawns & (us.attacks[Pawn] | pawns.flanks());
    tally.note(us.color, STRUCTURE.motif([isolated.len(), doubled.len(), connected.len() / 2]));

    let stoppable = (them.men[Pawn] | them.attacks[Pawn]).swept(them.color);
    for pawn in pawns & !stoppable & !doubled {
        note_passer(pawn, us, them, tally);
    }
}

#[inline(always)]
fn note_passer(pawn: Square, us: &Army, them: &Army, tally: &mut impl Tally) {
    let steps = usize::from(pawn.relative_to(us.color).rank().saturating_sub(1));
    let next = pawn.offset(us.color.forward());
    let opposed = (them.all | them.attacks_once).contains(next);
    let supported = (us.attacks_once & !them.all).contains(next);
    let defended = us.attacks_once.contains(pawn);
    let counts = [steps, opposed.into(), supported.into(), defended.into()];
    tally.note(us.color, PASSER.motif(counts));

    let distance = |army: &Army| usize::from(army.men[King].lowest().distance(next));
    tally.note(us.color, RACE.motif([steps, (4 + distance(them)).saturating_sub(distance(us))]));

    let (path, behind) = (next.bitboard().swept(us.color), pawn.bitboard().swept(them.color));
    let barred = path & (them.all | them.attacks_once & !us.attacks_once);
    let rook_behind = |army: &Army| {
        usize::from((behind & army.men[Rook]).any() & army.attacks[Rook].contains(pawn))
    };
    tally.note(us.color, PATH.motif([steps, barred.len(), rook_behind(us), rook_behind(them)]));

    let goal = Square::new(pawn.file(), us.color.relative_rank(7));
    let lateness = (usize::from(them.men[King].lowest().distance(goal)) + steps).saturating_sub(6);
    let chase = [steps, them.officers().len(), (path & them.men[King]).len(), lateness];
    tally.note(us.color, CHASE.motif(chase));
}
