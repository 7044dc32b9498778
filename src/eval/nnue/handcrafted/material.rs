//! Features of material, imbalance and space.

use super::boards::Boards;
use super::counts::Counts;
use super::groups::{IMBALANCE, MATERIAL, SPACE};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::Bitboard;
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

#[inline(always)]
pub fn add_material<V: Vector>(us: &Side<V>, them: &Side<V>, sink: &mut impl LaneSink) {
    let minors = (us.pieces[Knight] | us.pieces[Bishop]).len();
    let (rooks, queens) = (us.pieces[Rook].len(), us.pieces[Queen].len());
    let pawns = us.pieces[Pawn].len();

    let colour = bishop_colour(us.pieces[Bishop]);
    let are_opposite = (!(!(colour | colour.exchanged())).where_any()).any();
    let bishops = are_opposite + us.pieces[Bishop].without_lowest().any() * 2;
    sink.add_for_sides(MATERIAL.features([bishops, minors + rooks + queens, pawns]));
    sink.add_for_sides(IMBALANCE.features([
        surplus(minors, 2),
        surplus(rooks, 1),
        surplus(queens, 1),
        surplus(pawns, 2),
    ]));

    let held = us.attacks_once & !them.attacks[Pawn] & (us.attacks_twice | !them.attacks_once);
    let space = [(us.pieces[Pawn] & colour).len(), (held & Bitboard::UPPER_HALF).len() / 2];
    sink.add_for_sides(SPACE.features(space));
}

/// How many more we have than they, counted from `level`.
#[inline(always)]
fn surplus<V: Vector>(ours: Counts<V>, level: usize) -> Counts<V> {
    (ours + level).saturating_sub(ours.exchanged())
}

/// The squares of the colour that all of `bishops` stand on; none if they have both or neither.
#[inline(always)]
fn bishop_colour<V: Vector>(bishops: Boards<V>) -> Boards<V> {
    let light = (bishops & Bitboard::LIGHT_SQUARES).where_any();
    let dark = (bishops & !Bitboard::LIGHT_SQUARES).where_any();
    (light ^ dark) & (dark ^ Bitboard::LIGHT_SQUARES)
}
