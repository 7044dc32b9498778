//! Checking one move without generating the rest, for moves remembered from other positions.

use super::{Move, MoveKind, PieceKind, Position, attacks};

impl Position {
    /// Accepts exactly the moves that `legal_moves` lists, whatever the bits of `mv`.
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let Some(piece) = self.piece_on(from).filter(|piece| piece.color() == self.side_to_move)
        else {
            return false;
        };
        if piece.kind() == PieceKind::Pawn {
            return self.is_legal_pawn_move(mv);
        }
        if mv.is(MoveKind::Castle) {
            return piece.kind() == PieceKind::King
                && self.own_castling_rooks().contains(to)
                && self.can_castle(mv);
        }
        let lands_as_flagged = mv.is(MoveKind::Quiet) && !self.occupied().contains(to)
            || mv.is(MoveKind::Capture) && self.theirs().contains(to);
        let safe = if piece.kind() == PieceKind::King {
            !self.threats()
        } else {
            self.check_mask() & self.pin_mask(from)
        };
        lands_as_flagged && (attacks::of(piece, from, self.occupied()) & safe).contains(to)
    }

    fn is_legal_pawn_move(&self, mv: Move) -> bool {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        if mv.is(MoveKind::EnPassant) {
            return self.en_passant == Some(to) && self.en_passant_capturers(to).contains(from);
        }
        let (single, double) = self.pawn_pushes(from.bitboard());
        if mv.is(MoveKind::DoublePush) {
            return double.contains(to);
        }
        let flagged_right = if to.rank() == us.relative_rank(7) {
            mv.promotion().is_some()
        } else {
            mv.is(MoveKind::Quiet) || mv.is(MoveKind::Capture)
        };
        let targets = if mv.is_capture() {
            attacks::pawn(us, from) & self.theirs() & self.check_mask() & self.pin_mask(from)
        } else {
            single
        };
        flagged_right && targets.contains(to)
    }
}
