//! The pieces of a position in 24 bytes.

use bytemuck::{Pod, Zeroable};
use rookery::internals::chess::{Bitboard, Color, PieceKind, Placement, Position};
use rookery::internals::eval::nnue::{Men, Tally};

const KING: u8 = PieceKind::King as u8;
const ENEMY: u8 = 8;
const FLIP_RANKS: u8 = 56;
const FLIP_FILES: u8 = 7;

/// The board as the side to move sees it: flipped vertically when that is Black.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedBoard {
    /// A little-endian bitboard.
    occupied: [u8; 8],
    /// Four bits for each occupied square, lowest first: the kind, plus 8 for an enemy.
    pieces: [u8; 16],
}

/// The net's active inputs.
pub struct Features {
    sides: [[u16; 32]; 2],
    count: usize,
}

impl PackedBoard {
    pub fn new(position: &Position) -> Self {
        let mover = position.side_to_move();
        let (mut occupied, mut codes) = (0u64, [0; 64]);
        for Placement { piece, square } in position.placements() {
            let square = square.relative_to(mover).index();
            occupied |= 1 << square;
            codes[square] = piece.kind() as u8 + if piece.color() == mover { 0 } else { ENEMY };
        }
        let pieces = squares(occupied)
            .enumerate()
            .fold(0, |all, (i, square)| all | u128::from(codes[usize::from(square)]) << (4 * i));
        Self { occupied: occupied.to_le_bytes(), pieces: pieces.to_le_bytes() }
    }

    /// Each piece's square and four-bit code.
    #[inline(always)]
    fn pieces(&self) -> impl Iterator<Item = (u8, u8)> {
        let mut codes = u128::from_le_bytes(self.pieces);
        squares(u64::from_le_bytes(self.occupied)).map(move |square| {
            let code = codes as u8 & 15;
            codes >>= 4;
            (square, code)
        })
    }

    /// Whether bytes from a file can be a board.
    pub fn is_valid(&self) -> bool {
        const LOW_BITS: u128 = u128::MAX / 15;
        let codes = u128::from_le_bytes(self.pieces);
        let has_unknown_kind = (codes >> 1) & (codes >> 2) & LOW_BITS != 0;
        (2..=32).contains(&u64::from_le_bytes(self.occupied).count_ones()) && !has_unknown_kind
    }

    /// The squares of the mover's king and of the enemy's, each as its own side sees it.
    pub fn kings(&self) -> [u8; 2] {
        let mut kings = [0; 16];
        for (square, code) in self.pieces() {
            kings[usize::from(code)] = square;
        }
        [kings[usize::from(KING)], kings[usize::from(KING + ENEMY)] ^ FLIP_RANKS]
    }

    #[inline(always)]
    pub fn features(&self) -> Features {
        const MOVER_ROWS: [u16; 16] = rows([0, 6]);
        const ENEMY_ROWS: [u16; 16] = rows([6, 0]);
        let mut features = Features { sides: [[0; 32]; 2], count: 0 };
        let mut mirrors = [0; 16];
        for (square, code) in self.pieces() {
            let (index, code) = (features.count % 32, usize::from(code));
            features.sides[0][index] = MOVER_ROWS[code] | u16::from(square);
            features.sides[1][index] = ENEMY_ROWS[code] | u16::from(square ^ FLIP_RANKS);
            features.count += 1;
            mirrors[code] = if square % 8 < 4 { 0 } else { FLIP_FILES };
        }
        for (side, king) in features.sides.iter_mut().zip([KING, KING + ENEMY]) {
            for feature in side {
                *feature ^= u16::from(mirrors[usize::from(king)]);
            }
        }
        features
    }

    /// Fills `rows` with each motif's row in the mover's hidden layer. Its row in the enemy's
    /// differs in the lowest bit.
    #[inline(always)]
    pub fn list_motifs(&self, rows: &mut Vec<u16>) {
        let mut men = Men { by_kind: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2] };
        for (square, code) in self.pieces() {
            men.by_kind[usize::from(code % ENEMY)].0 |= 1 << square;
            men.by_color[usize::from(code / ENEMY)].0 |= 1 << square;
        }
        rows.clear();
        men.survey(&mut MotifRows(rows));
    }
}

struct MotifRows<'a>(&'a mut Vec<u16>);

impl Tally for MotifRows<'_> {
    #[inline(always)]
    fn note(&mut self, owner: Color, motif: usize) {
        self.0.push((2 * motif + owner.index()) as u16);
    }
}

/// The first input for each piece code, given where the kinds of the mover and the enemy begin.
const fn rows(first_kinds: [u16; 2]) -> [u16; 16] {
    let mut rows = [0; 16];
    let mut code = 0;
    while code < 16 {
        rows[code] = (first_kinds[code / 8] + code as u16 % 8) * 64;
        code += 1;
    }
    rows
}

#[inline(always)]
fn squares(mut bitboard: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bitboard != 0).then_some(bitboard.trailing_zeros() as u8)?;
        bitboard &= bitboard - 1;
        Some(lowest)
    })
}

impl Features {
    /// The number of pieces.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Side 0 is the mover.
    #[inline(always)]
    pub fn of(&self, side: usize) -> &[u16] {
        &self.sides[side][..self.count]
    }
}
