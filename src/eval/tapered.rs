//! Tapered piece-square tables, given as rules of thumb. They teach the first network.

use crate::chess::{Color, PieceKind, Placement, Position, Square};
use crate::score::Score;

/// Middlegame and endgame worth, by piece kind.
const MATERIAL: [(Score, Score); 6] =
    [(100, 140), (400, 390), (420, 420), (560, 700), (1200, 1300), (0, 0)];
/// Middlegame and endgame bonus for each step from the corners towards the centre.
const CENTRE_BONUS: [(Score, Score); 6] = [(3, 0), (14, 10), (7, 5), (3, 1), (2, 8), (-12, 14)];
/// Middlegame and endgame bonus for a pawn, by rank.
const PAWN_ADVANCE: [(Score, Score); 8] =
    [(0, 0), (0, 0), (0, 2), (5, 12), (14, 30), (35, 75), (70, 140), (0, 0)];
const PHASE_WEIGHT: [Score; 6] = [0, 1, 1, 2, 4, 0];
const OPENING_PHASE: Score = 24;
const TEMPO: Score = 15;

/// From 0 in a corner to 6 on the four centre squares.
fn centrality(square: Square) -> Score {
    let from_edge = |line: u8| Score::from(line.min(7 - line));
    from_edge(square.file()) + from_edge(square.rank())
}

/// The middlegame and endgame worth of a piece on a square, seen from its own side.
fn worth(kind: PieceKind, square: Square) -> (Score, Score) {
    let rank = square.rank();
    let (material, centre) = (MATERIAL[kind.index()], CENTRE_BONUS[kind.index()]);
    let special = match kind {
        PieceKind::Pawn => PAWN_ADVANCE[usize::from(rank)],
        PieceKind::Knight | PieceKind::Bishop if rank == 0 => (-12, 0),
        PieceKind::Rook if rank == 6 => (25, 15),
        PieceKind::King => (-20 * Score::from(rank), 0),
        _ => (0, 0),
    };
    let steps = centrality(square) - 3;
    (material.0 + centre.0 * steps + special.0, material.1 + centre.1 * steps + special.1)
}

/// Against a bare king: drive it to the edge and walk up to it.
fn mop_up_bonus(position: &Position, winner: Color) -> Score {
    if position.by_color(!winner).has_several() || position.non_pawn_pieces(winner).is_empty() {
        return 0;
    }
    let (own_king, bare_king) = (position.king(winner), position.king(!winner));
    20 * (6 - centrality(bare_king)) + 20 * (7 - Score::from(own_king.distance(bare_king)))
}

pub fn evaluate(position: &Position) -> Score {
    let us = position.side_to_move();
    let (mut middlegame, mut endgame, mut phase) = (0, 0, 0);
    for Placement { piece, square } in position.placements() {
        let sign = if piece.color() == us { 1 } else { -1 };
        let (early, late) = worth(piece.kind(), square.relative_to(piece.color()));
        middlegame += sign * early;
        endgame += sign * late;
        phase += PHASE_WEIGHT[piece.kind().index()];
    }
    let phase = phase.min(OPENING_PHASE);
    let blend = (middlegame * phase + endgame * (OPENING_PHASE - phase)) / OPENING_PHASE;
    blend + mop_up_bonus(position, us) - mop_up_bonus(position, !us) + TEMPO
}
