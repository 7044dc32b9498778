//! The contexts of a node: hashes of one aspect of it each. Nodes that share a context tend to be
//! misjudged in the same way, so they key the correction histories.

use super::stack::Stack;
use crate::chess::{Bitboard, Color, PieceKind, Position, Square, attacks};

#[derive(Clone, Copy, Default)]
pub struct Contexts {
    pub pawns: u32,
    /// By colour.
    pub non_pawns: [u32; 2],
    pub minors: u32,
    pub majors: u32,
    /// Which men of the side to move are attacked, and how many are on the board.
    pub threats: u32,
    /// The opponent's last move, and the men near its target.
    pub last_move: u32,
    /// The opponent's last move, and ours before it.
    pub last_two_moves: u32,
    /// The opponent's last two moves.
    pub their_moves: u32,
}

impl Contexts {
    #[inline(always)]
    pub fn new(position: &Position, stack: &Stack, ply: usize) -> Self {
        let (pawns, kings) = (position.by_kind(PieceKind::Pawn), position.by_kind(PieceKind::King));
        let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
        let non_pawns = |color| {
            let pieces = position.by_color(color) & !pawns;
            hash_pair(pieces.0, (pieces & minors).0)
        };
        let of_kinds =
            |pieces: Bitboard| hash_pair(pieces.0, (pieces & position.by_color(Color::White)).0);
        let earlier = |distance| {
            stack.before(ply, distance).played.map_or(0, |played| played.piece_target() as u64 + 1)
        };
        // After a null move, any square will do.
        let last_target =
            stack.before(ply, 1).played.map_or(Square::from_index(0), |it| it.mv.to());
        let attacked = position.threats() & position.ours();
        let pawns_of = |color| position.pieces(color, PieceKind::Pawn).0;
        Self {
            pawns: hash_pair(pawns_of(Color::White), pawns_of(Color::Black)),
            non_pawns: [non_pawns(Color::White), non_pawns(Color::Black)],
            minors: of_kinds(minors | kings),
            majors: of_kinds(position.straight_sliders() | kings),
            threats: hash_pair(attacked.0, position.occupied().len() as u64),
            last_move: hash_pair(men_near(position.occupied(), last_target).0, earlier(1)),
            last_two_moves: hash_pair(earlier(1), earlier(2)),
            their_moves: hash_pair(earlier(3) << 10, earlier(1)),
        }
    }
}

/// A folded multiplication. A table masks off the bits that it needs.
#[inline(always)]
fn hash_pair(first: u64, second: u64) -> u32 {
    let product =
        u128::from(first ^ 0xa409_3822_299f_31d1) * u128::from(second ^ 0x082e_fa98_ec4e_6c89);
    (product >> 64) as u32 ^ product as u32
}

/// The men within two king steps of `square`.
#[inline(always)]
pub fn men_near(occupied: Bitboard, square: Square) -> Bitboard {
    attacks::two_king_steps(square) & occupied
}
