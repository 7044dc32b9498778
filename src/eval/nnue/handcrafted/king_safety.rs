//! Features of king safety: the king ring, safe checks and the pawn shelter.

use super::fills::{Rays, knight_attacks};
use super::groups::{KING_RING, SAFE_CHECKS, SHELTER};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

#[inline(always)]
pub fn add_king_safety<V: Vector>(
    us: &Side<V>,
    them: &Side<V>,
    king_rays: Rays<V>,
    sink: &mut impl LaneSink,
) {
    let ring = us.attacks[King];
    // The ideas of weak and safe squares come from classical Stockfish's king danger. Only the king
    // or the queen defends a weak square, if anything does.
    let weak =
        them.attacks_once & !us.attacks_twice & (!us.attacks_once | ring | us.attacks[Queen]);
    sink.add_for_sides(KING_RING.of_sizes([
        them.pieces[Queen],
        ring & them.attacks_once,
        ring & them.attacks_twice,
        ring & weak,
    ]));

    let safe = !them.all & (!us.attacks_once | weak & them.attacks_twice);
    let [straight, diagonal] = (king_rays.squares() & safe).split();
    sink.add_for_sides(SAFE_CHECKS.of_sizes([
        knight_attacks(us.pieces[King]) & safe & them.attacks[Knight],
        diagonal & them.attacks[Bishop],
        straight & them.attacks[Rook],
        (diagonal | straight) & them.attacks[Queen] & !us.attacks[Queen],
        ring & !us.all & !them.attacks_once,
    ]));

    // A file has two or three squares in the ring.
    let bare_files = ((ring & !us.pieces[Pawn].files()).len() + 1) / 3;
    let shield = (ring | ring.up()) & us.pieces[Pawn];
    sink.add_for_sides(SHELTER.features([bare_files, shield.len()]));
}
