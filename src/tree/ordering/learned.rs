//! The learned orderer: a small net that says how likely a move is to be the best.
//!
//! The board and the move each switch on a few inputs, whose rows add up to one hidden layer. The
//! score is a weighted sum of that layer's positive values. `rookery-tuning orderer` trains it.

use std::sync::LazyLock;

use crate::chess::{Move, PieceKind, Position, attacks};
use crate::eval::nnue::{FEATURES, Perspective};

pub const WIDTH: usize = 16;
/// Weights are stored as multiples of one part in this many.
pub const WEIGHT_SCALE: i32 = 256;
/// A move that scores this much more is e times as likely.
pub const UNITS_PER_NAT: i32 = WEIGHT_SCALE;
const MAX_SCORE: i64 = 32 * UNITS_PER_NAT as i64;

/// The file is these bytes, the version, and then the rows as little-endian 16-bit numbers.
const MAGIC: &[u8] = b"RookeryOrderer\0";
const VERSION: u8 = 1;

const KINDS: usize = 6;
const BOARD_INPUTS: usize = FEATURES;
/// How many values each of a move's features can take, for each kind of piece.
const FEATURE_SIZES: [usize; 7] = [64, 64, 2 * (KINDS + 1), 16, 8 * 2, 32, 5];
pub const MOVE_FEATURES: usize = FEATURE_SIZES.len();

/// One row for each input, and last the output's weights.
pub const ROWS: usize = {
    let (mut rows, mut feature) = (BOARD_INPUTS + 1, 0);
    while feature < MOVE_FEATURES {
        rows += KINDS * FEATURE_SIZES[feature];
        feature += 1;
    }
    rows
};

/// The rows that the pieces switch on, as the side to move sees them.
pub fn board_inputs(position: &Position) -> impl Iterator<Item = usize> {
    let perspective = Perspective::unmirrored(position.side_to_move());
    position.placements().map(move |placement| perspective.feature(placement))
}

/// The rows that a move switches on.
pub fn move_inputs(position: &Position, mv: Move) -> [usize; MOVE_FEATURES] {
    let (us, kind) = (position.side_to_move(), position.mover(mv).kind());
    let (from, to) = (mv.from(), mv.to());
    let bits = |flags: &[bool]| flags.iter().fold(0, |bits, &flag| 2 * bits + usize::from(flag));
    let is_safe = position.see_ge(mv, 0);
    let guards = position.attackers(from, position.occupied());
    let occupied = position.occupied() & !from.bitboard();
    let reach = attacks::of(position.mover(mv), to, occupied) & position.theirs();
    let hits = |kind| (reach & position.by_kind(kind)).any();
    let features = [
        from.relative_to(us).index(),
        to.relative_to(us).index(),
        2 * position.victim(mv).map_or(KINDS, PieceKind::index) + usize::from(is_safe),
        bits(&[
            is_safe,
            position.threats().contains(from),
            (guards & position.ours()).any(),
            (guards & position.pieces(!us, PieceKind::Pawn)).any(),
        ]),
        2 * usize::from(to.distance(position.king(!us))) + usize::from(position.in_check()),
        bits(&[
            is_safe,
            hits(PieceKind::King),
            hits(PieceKind::Queen),
            hits(PieceKind::Rook),
            hits(PieceKind::Knight) || hits(PieceKind::Bishop),
        ]),
        mv.promotion().map_or(0, PieceKind::index),
    ];
    let mut first = BOARD_INPUTS;
    std::array::from_fn(|feature| {
        let row = first + kind.index() * FEATURE_SIZES[feature] + features[feature];
        first += KINDS * FEATURE_SIZES[feature];
        row
    })
}

/// The part of the hidden layer that all of a position's moves share.
pub type Board = [i32; WIDTH];

#[derive(Debug, PartialEq, Eq)]
pub struct Orderer {
    rows: Vec<[i16; WIDTH]>,
}

impl Orderer {
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Orderer> = LazyLock::new(|| {
            Orderer::from_bytes(include_bytes!("learned.bin")).expect("the weights are current")
        });
        &EMBEDDED
    }

    pub fn from_weights(rows: &[[f32; WIDTH]]) -> Self {
        assert_eq!(rows.len(), ROWS);
        let round = |weight: f32| (weight * WEIGHT_SCALE as f32).round() as i16;
        Self { rows: rows.iter().map(|row| row.map(round)).collect() }
    }

    /// `None` unless the bytes are a whole file of this version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let body = bytes.strip_prefix(MAGIC)?.strip_prefix(&[VERSION])?;
        let weights: Vec<i16> = body.as_chunks().0.iter().map(|&b| i16::from_le_bytes(b)).collect();
        (body.len() == 2 * WIDTH * ROWS).then(|| Self { rows: weights.as_chunks().0.to_vec() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain([VERSION]).chain(weights).collect()
    }

    pub fn board(&self, position: &Position) -> Board {
        self.add_rows([0; WIDTH], board_inputs(position))
    }

    pub fn score(&self, board: &Board, position: &Position, mv: Move) -> i32 {
        let hidden = self.add_rows(*board, move_inputs(position, mv));
        let weighted =
            |(&value, &weight): (&i32, &i16)| i64::from(value.max(0)) * i64::from(weight);
        let sum: i64 = hidden.iter().zip(&self.rows[ROWS - 1]).map(weighted).sum();
        (sum / i64::from(WEIGHT_SCALE)).clamp(-MAX_SCORE, MAX_SCORE) as i32
    }

    fn add_rows(&self, start: Board, inputs: impl IntoIterator<Item = usize>) -> Board {
        inputs.into_iter().fold(start, |sum, input| {
            std::array::from_fn(|unit| sum[unit] + i32::from(self.rows[input][unit]))
        })
    }
}
