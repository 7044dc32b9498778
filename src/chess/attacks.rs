//! The squares that each piece attacks.
//!
//! Sliders are looked up one line at a time: a multiplication gathers the line's six inner squares
//! into an index ("kindergarten" bitboards). The tables are built by the compiler and take 10 kB,
//! which leaves the cache to the network and the histories. Magic bitboards are no faster here.

use super::{Bitboard, Color, Piece, PieceKind, Square};

type Step = (i8, i8);

const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const FILE_A: u64 = Bitboard::file(0).0;
const FILE_B: u64 = Bitboard::file(1).0;
/// Multiplying the a-file by this diagonal lays its inner squares out in the top six bits.
const DIAGONAL_C2_H7: u64 = 0x0080_4020_1008_0400;

/// Builds an array at compile time, where closures and `for` are not available.
macro_rules! table {
    ($length:expr, $blank:expr, |$index:ident| $value:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// The squares from `origin` in one direction, up to and including the first blocker.
const fn ray(origin: usize, (file_step, rank_step): Step, blockers: u64) -> u64 {
    let (mut file, mut rank) = (origin as i8 % 8 + file_step, origin as i8 / 8 + rank_step);
    let mut squares = 0;
    while file >= 0 && file < 8 && rank >= 0 && rank < 8 && squares & blockers == 0 {
        squares |= 1 << (rank * 8 + file);
        (file, rank) = (file + file_step, rank + rank_step);
    }
    squares
}

const fn both_ways(origin: usize, step: Step, blockers: u64) -> u64 {
    ray(origin, step, blockers) | ray(origin, (-step.0, -step.1), blockers)
}

const fn leaps(origin: usize, steps: &[Step]) -> Bitboard {
    match steps {
        [] => Bitboard::EMPTY,
        [step, rest @ ..] => Bitboard(ray(origin, *step, !0) | leaps(origin, rest).0),
    }
}

/// The blockers on the a-file that `DIAGONAL_C2_H7` gathers into `index`.
const fn file_blockers(index: usize) -> u64 {
    let mut blockers = 0;
    let mut rank = 1;
    while rank < 7 {
        blockers |= ((index as u64 >> (6 - rank)) & 1) << (8 * rank);
        rank += 1;
    }
    blockers
}

/// The direction from one square to another, if they share a line.
const fn direction(from: usize, to: usize) -> Option<Step> {
    let (files, ranks) = (to as i8 % 8 - from as i8 % 8, to as i8 / 8 - from as i8 / 8);
    let aligned = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    if aligned && from != to { Some((files.signum(), ranks.signum())) } else { None }
}

static PAWN: [[Bitboard; 64]; 2] = table!(2, [Bitboard::EMPTY; 64], |color| {
    let forward = 1 - 2 * color as i8;
    table!(64, Bitboard::EMPTY, |from| leaps(from, &[(-1, forward), (1, forward)]))
});
static KNIGHT: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |from| leaps(from, &KNIGHT_STEPS));
static KING: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |from| leaps(from, &KING_STEPS));
static TWO_KING_STEPS: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |from| {
    let (mut squares, mut via) = (0, KING[from].0);
    while via != 0 {
        squares |= KING[via.trailing_zeros() as usize].0;
        via &= via - 1;
    }
    Bitboard(squares)
});
static DIAGONALS: [[u64; 2]; 64] =
    table!(64, [0; 2], |from| [both_ways(from, (1, 1), 0), both_ways(from, (1, -1), 0)]);
static RANK_AND_FILE: [u64; 64] =
    table!(64, 0, |from| both_ways(from, (1, 0), 0) | both_ways(from, (0, 1), 0));
/// By file and blockers: the files that a slider reaches, repeated on every rank.
static FILES_REACHED: [[u64; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |index| both_ways(file, (1, 0), (index as u64) << 1) * FILE_A)
});
/// By rank and blockers: the squares that a rook on the a-file reaches along it.
static RANKS_REACHED: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |index| both_ways(rank * 8, (0, 1), file_blockers(index)))
});
static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |from| {
    table!(64, 0, |to| match direction(from, to) {
        Some(step) => ray(from, step, 1 << to) & !(1 << to),
        None => 0,
    })
});
static RAY_THROUGH: [[u64; 64]; 64] = table!(64, [0; 64], |from| {
    table!(64, 0, |to| match direction(from, to) {
        Some(step) => ray(from, step, 0),
        None => 0,
    })
});

/// What a set of pawns attacks towards the a-file and towards the h-file.
pub fn pawn_flanks(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    [
        (pawns & !Bitboard::file(0)).offset(color.forward() - 1),
        (pawns & !Bitboard::file(7)).offset(color.forward() + 1),
    ]
}

pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let [west, east] = pawn_flanks(color, pawns);
    west | east
}

pub const fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

pub const fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

pub const fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

pub const fn two_king_steps(from: Square) -> Bitboard {
    TWO_KING_STEPS[from.index()]
}

/// What a bishop attacks on an empty board.
pub const fn diagonals(from: Square) -> Bitboard {
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(rising | falling)
}

/// What a rook attacks on an empty board.
pub const fn rank_and_file(from: Square) -> Bitboard {
    Bitboard(RANK_AND_FILE[from.index()])
}

pub const fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    const fn along(line: u64, from: Square, occupied: Bitboard) -> u64 {
        let index = (occupied.0 & line).wrapping_mul(FILE_B) >> 58;
        FILES_REACHED[from.file() as usize][index as usize] & line
    }
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(along(rising, from, occupied) | along(falling, from, occupied))
}

pub const fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (from.file(), from.rank());
    let on_rank = (occupied.0 >> (8 * rank + 1)) % 64;
    let on_file = ((occupied.0 >> file) & FILE_A).wrapping_mul(DIAGONAL_C2_H7) >> 58;
    let across = FILES_REACHED[file as usize][on_rank as usize] & Bitboard::rank(rank).0;
    Bitboard(across | RANKS_REACHED[rank as usize][on_file as usize] << file)
}

pub const fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(bishop(from, occupied).0 | rook(from, occupied).0)
}

#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => queen(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The squares strictly between two squares; empty unless they share a line.
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The squares from just after `from`, through `via`, to the edge of the board.
pub fn ray_through(from: Square, via: Square) -> Bitboard {
    Bitboard(RAY_THROUGH[from.index()][via.index()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slider_lookups_agree_with_walking_the_rays() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let blockers = random.u64(..) & random.u64(..);
            for from in Square::all() {
                let walk = |a, b| {
                    both_ways(from.index(), a, blockers) | both_ways(from.index(), b, blockers)
                };
                assert_eq!(rook(from, Bitboard(blockers)).0, walk((0, 1), (1, 0)));
                assert_eq!(bishop(from, Bitboard(blockers)).0, walk((1, 1), (1, -1)));
            }
        }
    }
}
