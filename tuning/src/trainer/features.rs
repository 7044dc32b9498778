//! A sample's active inputs, as lists of rows. The engine numbers them. White is the side to move.

use rookery::internals::chess::{Color, Piece, PieceKind, PieceSets, Placement};
use rookery::internals::eval::nnue::{Extraction, FeatureSink, Kernel, NO_FEATURE, Perspective};

pub struct PieceSquareFeatures {
    sides: [[u16; 32]; 2],
    count: usize,
}

impl PieceSquareFeatures {
    #[inline(always)]
    pub fn new(pieces: &PieceSets, king_buckets: usize) -> Self {
        let colors = [Color::White, Color::Black];
        let perspectives = colors.map(|color| {
            Perspective::new(color, pieces.of(color)[PieceKind::King].lowest(), king_buckets)
        });
        let mut features = Self { sides: [[0; 32]; 2], count: 0 };
        for color in colors {
            for (kind, squares) in PieceKind::ALL.into_iter().zip(pieces.of(color).0) {
                for square in squares {
                    let placement = Placement { piece: Piece::new(color, kind), square };
                    for (side, perspective) in features.sides.iter_mut().zip(perspectives) {
                        side[features.count % 32] = perspective.feature(placement) as u16;
                    }
                    features.count += 1;
                }
            }
        }
        features
    }

    /// The number of pieces.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Side 0 is the side to move.
    #[inline(always)]
    pub fn of(&self, side: usize) -> &[u16] {
        &self.sides[side][..self.count]
    }
}

/// Each hand-crafted feature's row for the side to move. Its row for the other side differs in the
/// lowest bit.
pub struct HandcraftedRows {
    kernel: Kernel,
    rows: Vec<u16>,
}

impl Default for HandcraftedRows {
    fn default() -> Self {
        Self { kernel: Kernel::preferred(), rows: Vec::new() }
    }
}

impl HandcraftedRows {
    pub fn extract(&mut self, pieces: &PieceSets) -> &[u16] {
        self.rows.clear();
        self.kernel.run(Extraction { pieces, sink: self });
        &self.rows
    }
}

impl FeatureSink for HandcraftedRows {
    #[inline(always)]
    fn add(&mut self, owner: Color, feature: usize) {
        if feature != NO_FEATURE {
            self.rows.push((2 * feature + owner.index()) as u16);
        }
    }
}
