//! Features of material, imbalance and space.

use super::FeatureSink;
use super::groups::{IMBALANCE, MATERIAL, SPACE};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard};

#[inline(always)]
pub fn add_material(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let (own_colour, their_colour) =
        (bishop_colour(us.pieces[Bishop]), bishop_colour(them.pieces[Bishop]));
    let are_opposite = own_colour | their_colour == Bitboard::FULL;
    let bishops = usize::from(are_opposite) + 2 * usize::from(us.pieces[Bishop].has_several());
    sink.add(
        us.color,
        MATERIAL.feature([bishops, us.non_pawn_pieces().len(), us.pieces[Pawn].len()]),
    );

    let surplus = |kind| us.pieces[kind].len() as isize - them.pieces[kind].len() as isize;
    let surpluses = [
        2 + surplus(Knight) + surplus(Bishop),
        1 + surplus(Rook),
        1 + surplus(Queen),
        2 + surplus(Pawn),
    ];
    sink.add(us.color, IMBALANCE.feature(surpluses.map(|surplus| surplus.max(0) as usize)));

    let held = us.attacks_once & !them.attacks[Pawn] & (us.attacks_twice | !them.attacks_once);
    let their_half = Bitboard::rank(us.color.relative_rank(4)).swept(us.color);
    let space = [(us.pieces[Pawn] & own_colour).len(), (held & their_half).len() / 2];
    sink.add(us.color, SPACE.feature(space));
}

/// The squares of the colour that all of `bishops` stand on; none if they have both or neither.
#[inline(always)]
fn bishop_colour(bishops: Bitboard) -> Bitboard {
    let reached =
        |colour: Bitboard| if (bishops & colour).any() { Bitboard::FULL } else { Bitboard::EMPTY };
    let (light, dark) = (reached(Bitboard::LIGHT_SQUARES), reached(!Bitboard::LIGHT_SQUARES));
    (light ^ dark) & (dark ^ Bitboard::LIGHT_SQUARES)
}
