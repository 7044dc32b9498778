//! Finding the motifs of a position.

use super::army::Army;
use super::families::*;
use super::officers::note_officers;
use super::pawns::note_pawns;
use super::tactics::note_tactics;
use super::{Men, Tally};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, attacks};

impl Men {
    /// Notes every motif of both sides.
    #[inline(always)]
    pub fn survey(&self, tally: &mut impl Tally) {
        let white = self.muster(Color::White, tally);
        let black = self.muster(Color::Black, tally);
        survey_side(&white, &black, tally);
        survey_side(&black, &white, tally);
    }
}

#[inline(always)]
fn survey_side(us: &Army, them: &Army, tally: &mut impl Tally) {
    note_threats(us, them, tally);
    note_king_danger(us, them, tally);
    note_pawns(us, them, tally);
    note_material(us, them, tally);
    note_officers(us, them, tally);
    note_tactics(us, them, tally);
}

#[inline(always)]
fn note_threats(us: &Army, them: &Army, tally: &mut impl Tally) {
    let hanging = them.attacks_once & !us.attacks_once;
    let outnumbered = hanging | them.attacks_twice & !us.attacks_twice & !us.attacks[Pawn];
    let bad_for_minors = hanging | them.attacks[Pawn];
    let bad_for_rooks = bad_for_minors | them.attacks[Knight] | them.attacks[Bishop];
    let threats = [
        (us.men[Queen] & (bad_for_rooks | them.attacks[Rook])).len(),
        (us.men[Rook] & bad_for_rooks).len(),
        ((us.men[Knight] | us.men[Bishop]) & bad_for_minors).len(),
        (us.men[Pawn] & outnumbered).len(),
    ];
    tally.note(us.color, THREATS.motif(threats));

    let pushes = them.men[Pawn].advanced(them.color) & !(us.all | them.all | us.attacks[Pawn]);
    let tension = [
        (us.officers() & outnumbered).len(),
        (us.officers() & them.attacks_once).len(),
        us.loose().len(),
        (us.officers() & attacks::pawns(them.color, pushes)).len(),
    ];
    tally.note(us.color, TENSION.motif(tension));
}

#[inline(always)]
fn note_king_danger(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (king, ring) = (us.men[King].lowest(), us.attacks[King]);
    // Only the king or the queen defends these, if anything does.
    let weak =
        them.attacks_once & !us.attacks_twice & (!us.attacks_once | ring | us.attacks[Queen]);
    let pressure = [
        them.men[Queen].len(),
        (ring & them.attacks_once).len(),
        (ring & them.attacks_twice).len(),
        (ring & weak).len(),
    ];
    tally.note(us.color, KING_RING.motif(pressure));

    let safe = !them.all & (!us.attacks_once | weak & them.attacks_twice);
    let diagonal = attacks::bishop(king, us.all | them.all) & safe;
    let straight = attacks::rook(king, us.all | them.all) & safe;
    let checks = [
        (attacks::knight(king) & safe & them.attacks[Knight]).len(),
        (diagonal & them.attacks[Bishop]).len(),
        (straight & them.attacks[Rook]).len(),
        ((diagonal | straight) & them.attacks[Queen] & !us.attacks[Queen]).len(),
        (ring & !us.all & !them.attacks_once).len(),
    ];
    tally.note(us.color, CHECKS.motif(checks));

    // A file has two or three squares in the ring.
    let bare_files = ((ring & !us.men[Pawn].files()).len() + 1) / 3;
    let shield = (ring | ring.advanced(us.color)) & us.men[Pawn];
    tally.note(us.color, SHELTER.motif([bare_files, shield.len()]));
}

#[inline(always)]
fn note_material(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (shades, their_shades) = (sole_shade(us.men[Bishop]), sole_shade(them.men[Bishop]));
    let are_opposite = shades | their_shades == Bitboard::FULL;
    let bishops = usize::from(are_opposite) + 2 * usize::from(us.men[Bishop].has_several());
    tally.note(us.color, MATERIAL.motif([bishops, us.officers().len(), us.men[Pawn].len()]));

    let lead = |kind| us.men[kind].len() as isize - them.men[kind].len() as isize;
    let leads = [2 + lead(Knight) + lead(Bishop), 1 + lead(Rook), 1 + lead(Queen), 2 + lead(Pawn)];
    tally.note(us.color, IMBALANCE.motif(leads.map(|lead| lead.max(0) as usize)));

    let held = us.attacks_once & !them.attacks[Pawn] & (us.attacks_twice | !them.attacks_once);
    let their_half = Bitboard::rank(us.color.relative_rank(4)).swept(us.color);
    let ground = [(us.men[Pawn] & shades).len(), (held & their_half).len() / 2];
    tally.note(us.color, GROUND.motif(ground));
}

/// The squares of the colour that all of `bishops` stand on; none if they have both or neither.
#[inline(always)]
fn sole_shade(bishops: Bitboard) -> Bitboard {
    let reached =
        |shade: Bitboard| if (bishops & shade).any() { Bitboard::FULL } else { Bitboard::EMPTY };
    let (light, dark) = (reached(Bitboard::LIGHT_SQUARES), reached(!Bitboard::LIGHT_SQUARES));
    (light ^ dark) & (dark ^ Bitboard::LIGHT_SQUARES)
}
