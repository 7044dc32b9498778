//! Features of king safety: the king ring, safe checks and the pawn shelter.

use super::FeatureSink;
use super::groups::{KING_RING, SAFE_CHECKS, SHELTER};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, attacks};

#[inline(always)]
pub fn add_king_safety(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let (king, ring) = (us.pieces[King].lowest(), us.attacks[King]);
    // The ideas of weak and safe squares come from classical Stockfish's king danger. Only the king
    // or the queen defends a weak square, if anything does.
    let weak =
        them.attacks_once & !us.attacks_twice & (!us.attacks_once | ring | us.attacks[Queen]);
    let pressure = [
        them.pieces[Queen].len(),
        (ring & them.attacks_once).len(),
        (ring & them.attacks_twice).len(),
        (ring & weak).len(),
    ];
    sink.add(us.color, KING_RING.feature(pressure));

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
    sink.add(us.color, SAFE_CHECKS.feature(checks));

    // A file has two or three squares in the ring.
    let bare_files = ((ring & !us.pieces[Pawn].files()).len() + 1) / 3;
    let shield = (ring | ring.advanced(us.color)) & us.pieces[Pawn];
    sink.add(us.color, SHELTER.feature([bare_files, shield.len()]));
}
