//! Exact knowledge of endings against a bare king, where self-play teaches the net too little.

use crate::chess::PieceKind::{Bishop, Knight, Pawn};
use crate::chess::{Bitboard, Color, Position, Square};
use crate::score::Score;

/// Clearly won, yet below what the net gives for a rook more.
const KNOWN_WIN: Score = 300;
const PER_STEP_TO_CORNER: Score = 36;
const PER_STEP_BETWEEN_KINGS: Score = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Draw,
    /// For the side to move.
    Score(Score),
}

/// The side that faces a bare king.
#[inline(always)]
fn stronger_side(position: &Position) -> Option<Color> {
    [Color::White, Color::Black].into_iter().find(|&side| !position.by_color(!side).has_several())
}

/// The evaluation of minor pieces against a bare king. Two knights can mate, but not by force.
#[inline(always)]
pub fn knowledge(position: &Position) -> Option<Knowledge> {
    minors_against_bare_king(position, stronger_side(position)?)
}

#[inline(never)]
fn minors_against_bare_king(position: &Position, strong: Color) -> Option<Knowledge> {
    if (position.straight_sliders() | position.by_kind(Pawn)).any() {
        return None;
    }
    let (knights, bishops) = (position.by_kind(Knight), position.by_kind(Bishop));
    let (light, dark) =
        ((bishops & Bitboard::LIGHT_SQUARES).any(), (bishops & !Bitboard::LIGHT_SQUARES).any());
    let king = position.king(!strong);
    // A single colour of bishop mates only in the corners of that colour.
    let to_dark_corner = 7 - (7 - Score::from(king.file() + king.rank())).abs();
    let to_light_corner = 7 - Score::from(king.file().abs_diff(king.rank()));
    let to_corner = match (light, dark) {
        (false, false) if knights.len() <= 2 => return Some(Knowledge::Draw),
        (true, false) => to_light_corner,
        (false, true) => to_dark_corner,
        _ => to_light_corner.min(to_dark_corner),
    };
    let between_kings = Score::from(king.distance(position.king(strong)));
    let score = KNOWN_WIN
        + PER_STEP_TO_CORNER * (7 - to_corner)
        + PER_STEP_BETWEEN_KINGS * (7 - between_kings);
    Some(Knowledge::Score(if strong == position.side_to_move() { score } else { -score }))
}

/// A proven draw: rook pawns with no bishop, or the wrong one, against a king at their corner.
#[inline(always)]
pub fn is_rook_pawn_draw(position: &Position) -> bool {
    stronger_side(position).is_some_and(|strong| holds_the_corner(position, strong))
}

#[inline(never)]
fn holds_the_corner(position: &Position, strong: Color) -> bool {
    let pawns = position.by_kind(Pawn);
    let file = pawns.lowest().file();
    let corner = Square::new(file, strong.relative_rank(7));
    let is_light = Bitboard::LIGHT_SQUARES.contains(corner);
    let corners_colour = if is_light { Bitboard::LIGHT_SQUARES } else { !Bitboard::LIGHT_SQUARES };
    pawns.any()
        && (file == 0 || file == 7)
        && position.straight_sliders().is_empty()
        && (pawns & !Bitboard::file(file)).is_empty()
        && (position.by_kind(Knight) | position.by_kind(Bishop) & corners_colour).is_empty()
        && position.king(!strong).distance(corner) <= 1
}
