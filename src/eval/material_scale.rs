//! Material scaling: the more pieces are left, the more surely an advantage is turned into a win.
//! The search scales the net's eval by it, and the WDL model undoes that.

use crate::chess::{Color, Position};
use crate::params;
use crate::score::Score;

const ONE: i32 = 1024;

#[inline(always)]
fn of(position: &Position) -> i32 {
    if !params::use_material_scaling() {
        return ONE;
    }
    let pieces = position.non_pawn_pieces(Color::White) | position.non_pawn_pieces(Color::Black);
    params::material_scale_base() + params::material_scale_per_piece() * pieces.len() as i32
}

#[inline(always)]
pub fn apply(eval: Score, position: &Position) -> Score {
    eval * of(position) / ONE
}

pub fn factor(position: &Position) -> f64 {
    f64::from(of(position)) / f64::from(ONE)
}
