//! Features of x-rays: pins, skewers and discovered attacks.

use super::boards::Boards;
use super::fills::Rays;
use super::groups::X_RAY;
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard, attacks};
use crate::eval::nnue::simd::Vector;

/// The enemy's sliders that have one piece between them and a target.
#[inline(always)]
pub fn sliders<V: Vector>(us: &Side<V>, them: &Side<V>, target_rays: Rays<V>) -> Boards<V> {
    let by_line = them.pieces[Queen] | Boards::halves(them.pieces[Rook], them.pieces[Bishop]);
    (target_rays.through(us.all | them.all).squares() & by_line).merged()
}

/// One piece stands between a slider and what it would win.
#[inline(always)]
pub fn add_x_rays(sliders: Bitboard, us: &AttackMaps, them: &AttackMaps, sink: &mut impl LaneSink) {
    for slider in sliders {
        let kind = usize::from(them.pieces[Rook].contains(slider))
            + 2 * usize::from(them.pieces[Queen].contains(slider));
        let for_queen = us.pieces[King] | us.loose() & !us.pieces[Queen];
        let for_rook = for_queen | us.pieces[Queen];
        let diagonal = attacks::diagonals(slider);
        let straight = attacks::rank_and_file(slider);
        let targets_by_kind = [
            diagonal & (for_rook | us.pieces[Rook]),
            straight & for_rook,
            (diagonal | straight) & for_queen,
        ];
        for target in targets_by_kind[kind] {
            let blocker = attacks::between(slider, target) & (us.all | them.all);
            if blocker.len() == 1 {
                let counts = [
                    kind,
                    value_class(us, target.bitboard()) - 1,
                    usize::from((blocker & us.all).any()),
                    value_class(us, blocker) + value_class(them, blocker),
                    (blocker & them.attacks_twice).len() + (blocker & them.attacks[Pawn]).len(),
                ];
                sink.add(us.color, X_RAY.feature(counts));
            }
        }
    }
}

/// For one of `side`'s pieces: 1 for a minor, 2 for a rook, 3 for a queen and 4 for the king. Otherwise 0.
#[inline(always)]
fn value_class(side: &AttackMaps, piece: Bitboard) -> usize {
    let is = |pieces: Bitboard| usize::from((piece & pieces).any());
    is(side.pieces[Knight] | side.pieces[Bishop] | side.pieces[Queen])
        + 2 * is(side.pieces[Rook] | side.pieces[Queen])
        + 4 * is(side.pieces[King])
}
