//! The start positions of chess and Chess960.

use super::{Bitboard, Color, Piece, PieceKind, Position, Setup, Square};

/// The home rank of Chess960 start position `number`, in Scharnagl's numbering.
fn home_rank(number: usize) -> [Option<PieceKind>; 8] {
    const KNIGHT_PAIRS: [(usize, usize); 10] =
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(PieceKind::Bishop);
    rank[number / 4 % 4 * 2] = Some(PieceKind::Bishop);
    let (first_knight, second_knight) = KNIGHT_PAIRS[number / 96 % 10];
    for (nth_free, kind) in [
        (number / 16 % 6, PieceKind::Queen),
        (first_knight, PieceKind::Knight),
        (second_knight, PieceKind::Knight),
        (0, PieceKind::Rook),
        (0, PieceKind::King),
        (0, PieceKind::Rook),
    ] {
        if let Some(place) = rank.iter_mut().filter(|place| place.is_none()).nth(nth_free) {
            *place = Some(kind);
        }
    }
    rank
}

impl Position {
    /// The start of a standard game.
    pub fn start() -> Self {
        Self::chess960(518, 518)
    }

    /// The start of a (double) Fischer random game, from each side's number modulo 960.
    pub fn chess960(white: usize, black: usize) -> Self {
        let mut setup = Setup { castling_rooks: Bitboard::FULL, ..Setup::empty() };
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (file, kind) in (0..).zip(home_rank(number)) {
                for (rank, kind) in [(0, kind), (1, Some(PieceKind::Pawn))] {
                    let square = Square::new(file, color.relative_rank(rank));
                    setup.board[square.index()] = kind.map(|kind| Piece::new(color, kind));
                }
            }
        }
        setup.validate().expect("every start position is legal")
    }
}
