//! An unchecked position and its validation. Every position from outside comes through here.

use super::{Bitboard, Color, Piece, PieceKind, Placement, Position, Square};

/// A side may have any mix of this many, as in odds games. Move lists and the net rely on the limit.
const MAX_MEN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{0:?} must have exactly one king")]
    KingCount(Color),
    #[error("a pawn stands on the first or last rank")]
    PawnOnBackRank,
    #[error("{0:?} has more than {MAX_MEN} men")]
    TooMuchMaterial(Color),
    #[error("the side that is not to move is in check")]
    OpponentInCheck,
    #[error("more than two pieces give check")]
    TooManyCheckers,
}

/// A position that has not been checked.
#[derive(Clone, Debug)]
pub struct Setup {
    pub board: [Option<Piece>; Square::COUNT],
    pub side_to_move: Color,
    pub castling_rooks: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub fullmove_number: u16,
}

impl Setup {
    pub fn empty() -> Self {
        Self {
            board: [None; Square::COUNT],
            side_to_move: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Drops castling rights and an en passant square that the board cannot support.
    pub fn validate(&self) -> Result<Position, SetupError> {
        let mut position = Position::blank(self.side_to_move);
        for square in Square::all() {
            if let Some(piece) = self.board[square.index()] {
                position.add(Placement { piece, square });
            }
        }
        Color::ALL.into_iter().try_for_each(|color| check_material(&position, color))?;
        let waiting_king = position.king(!self.side_to_move);
        if (position.attackers(waiting_king, position.occupied()) & position.ours()).any() {
            return Err(SetupError::OpponentInCheck);
        }
        position.update_threats();
        if position.checkers().len() > 2 {
            return Err(SetupError::TooManyCheckers);
        }
        for color in Color::ALL {
            position.toggle_castling_rights(supported_rights(
                &position,
                color,
                self.castling_rooks,
            ));
        }
        if let Some(target) = self.en_passant.filter(|&at| follows_double_push(&position, at)) {
            position.offer_en_passant(target);
        }
        position.halfmove_clock = self.halfmove_clock;
        position.fullmove_number = self.fullmove_number.max(1);
        Ok(position)
    }
}

impl Position {
    /// The colour flip: the same position with the ranks reversed and the colours exchanged.
    pub fn flipped(&self) -> Self {
        let mirror = |square: Square| square.relative_to(Color::Black);
        let opposite = |piece: Piece| Piece::new(!piece.color(), piece.kind());
        let setup = Setup {
            board: std::array::from_fn(|index| {
                self.piece_on(mirror(Square::from_index(index))).map(opposite)
            }),
            side_to_move: !self.side_to_move,
            castling_rooks: Bitboard(self.castling_rooks.0.swap_bytes()),
            en_passant: self.en_passant.map(mirror),
            ..Setup::from(self)
        };
        setup.validate().expect("the rules are the same for both colours")
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        Self {
            board: std::array::from_fn(|index| position.piece_on(Square::from_index(index))),
            side_to_move: position.side_to_move,
            castling_rooks: position.castling_rooks,
            en_passant: position.en_passant,
            halfmove_clock: position.halfmove_clock,
            fullmove_number: position.fullmove_number,
        }
    }
}

fn check_material(position: &Position, color: Color) -> Result<(), SetupError> {
    let pawns = position.pieces(color, PieceKind::Pawn);
    if position.pieces(color, PieceKind::King).len() != 1 {
        Err(SetupError::KingCount(color))
    } else if (pawns & (Bitboard::rank(0) | Bitboard::rank(7))).any() {
        Err(SetupError::PawnOnBackRank)
    } else if position.by_color(color).len() > MAX_MEN {
        Err(SetupError::TooMuchMaterial(color))
    } else {
        Ok(())
    }
}

/// Of the claimed rooks on the home rank with their king, the outermost on each side.
fn supported_rights(position: &Position, color: Color, claimed: Bitboard) -> Bitboard {
    let home = Bitboard::rank(color.relative_rank(0));
    let king = position.king(color);
    if !home.contains(king) {
        return Bitboard::EMPTY;
    }
    let rooks = claimed & home & position.pieces(color, PieceKind::Rook);
    let outermost = [
        rooks.into_iter().find(|&rook| rook < king),
        rooks.into_iter().filter(|&rook| rook > king).last(),
    ];
    outermost.into_iter().flatten().fold(Bitboard::EMPTY, |set, rook| set | rook.bitboard())
}

fn follows_double_push(position: &Position, target: Square) -> bool {
    let pusher = !position.side_to_move();
    let passed = target.bitboard() | target.offset(-pusher.forward()).bitboard();
    target.rank() == pusher.relative_rank(2)
        && (position.occupied() & passed).is_empty()
        && position.pieces(pusher, PieceKind::Pawn).contains(target.offset(pusher.forward()))
}
