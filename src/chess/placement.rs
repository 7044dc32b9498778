//! A piece on a square.

use super::{Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: Piece,
    pub square: Square,
}
