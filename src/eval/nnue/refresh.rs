//! The refresh cache ("Finny tables"). A king that changes its bucket or crosses the middle renumbers
//! all of its side's features. The last accumulator of that perspective is seldom many moves away.

use arrayvec::ArrayVec;

use super::simd::{Block, Simd};
use super::{Network, Perspective};
use crate::chess::{Color, Piece, PieceKind, PieceSets, Placement, Position};

/// For each perspective, an accumulator and the pieces that it stands for.
pub struct RefreshCache {
    rows: Vec<Block>,
    pieces: Vec<PieceSets>,
}

impl RefreshCache {
    /// Starts from empty boards.
    pub fn new(network: &Network) -> Self {
        let count = Perspective::count(network.shape().king_buckets);
        Self {
            rows: network.feature_biases().repeat(count),
            pieces: vec![PieceSets::default(); count],
        }
    }

    /// Sets `accumulator` to that of `position`.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        simd: impl Simd,
        network: &Network,
        perspective: Perspective,
        position: &Position,
        accumulator: &mut [Block],
    ) {
        let (index, now) = (perspective.index(), PieceSets::new(position));
        let then = std::mem::replace(&mut self.pieces[index], now);
        let added = rows_only_in(&now, &then, network, perspective);
        let removed = rows_only_in(&then, &now, network, perspective);
        let cached = &mut self.rows[index * accumulator.len()..][..accumulator.len()];
        simd.update(accumulator, cached, &added, &removed);
        cached.copy_from_slice(accumulator);
    }
}

/// The weights of the pieces that stand in `pieces` but not in `other`.
fn rows_only_in<'a>(
    pieces: &PieceSets,
    other: &PieceSets,
    network: &'a Network,
    perspective: Perspective,
) -> ArrayVec<&'a [Block], 32> {
    let mut rows = ArrayVec::new();
    for color in [Color::White, Color::Black] {
        let (pieces, other) = (pieces.of(color), other.of(color));
        for kind in PieceKind::ALL {
            for square in pieces[kind] & !other[kind] {
                let placement = Placement { piece: Piece::new(color, kind), square };
                rows.push(network.feature_row(perspective.feature(placement)));
            }
        }
    }
    rows
}
