//! Desperado: a rook or queen that can check where it may be taken, since that would be stalemate.
//! It can often do so for ever, so the usual judgements of material do not hold.

use crate::chess::{Move, PieceKind, Position};
use crate::params;

/// The enemy king may uncover this many of the king's flight squares by taking.
const MAX_FLIGHTS: usize = 2;

/// Whether the side to move has such a check.
#[inline(always)]
pub fn has_desperado(position: &Position) -> bool {
    let us = position.side_to_move();
    let pieces = position.non_pawn_pieces(us);
    !pieces.has_several()
        && (pieces & position.straight_sliders()).any()
        && (position.pieces(us, PieceKind::Pawn).advanced(us) & !position.occupied()).is_empty()
        && position.flight_squares().len() <= MAX_FLIGHTS
        && params::use_desperado()
        && has_immune_check(position)
}

#[inline(never)]
fn has_immune_check(position: &Position) -> bool {
    let mut checks = position.legal_moves().into_iter().filter(|&mv| position.checks_directly(mv));
    checks.any(|check| is_stalemate_if_taken(&position.play(check), check))
}

fn is_stalemate_if_taken(after: &Position, check: Move) -> bool {
    let stalemates = |capture: Move| {
        let taken = after.play(capture);
        !taken.in_check() && taken.count_legal_moves() == 0
    };
    let mut captures = after.legal_moves();
    captures.retain(|reply| reply.to() == check.to());
    !captures.is_empty() && captures.into_iter().all(stalemates)
}
