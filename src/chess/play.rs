//! Making moves, by copy-make: a move yields a new position, so there is nothing to unmake.

use super::{
    Bitboard, Color, Move, MoveKind, Piece, PieceKind, Placement, Position, Square, zobrist,
};

/// The pieces that a move removes and adds, for incremental updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DirtyPieces {
    pub removed: Placement,
    pub added: Placement,
    /// A captured piece, or the castling rook.
    pub also_removed: Option<Placement>,
    /// The castling rook.
    pub also_added: Option<Placement>,
}

impl Position {
    /// What a legal move does to the pieces.
    #[inline(always)]
    pub fn dirty_pieces(&self, mv: Move) -> DirtyPieces {
        let us = self.side_to_move;
        let at = |square, piece| Placement { piece, square };
        let mover = self.mover(mv);
        let removed = at(mv.from(), mover);
        if mv.is(MoveKind::Castle) {
            let (king_target, rook_target) = mv.castling_targets();
            let rook = Piece::new(us, PieceKind::Rook);
            return DirtyPieces {
                removed,
                added: at(king_target, mover),
                also_removed: Some(at(mv.to(), rook)),
                also_added: Some(at(rook_target, rook)),
            };
        }
        let victim_square = mv.victim_square();
        DirtyPieces {
            removed,
            added: at(mv.to(), mv.promotion().map_or(mover, |kind| Piece::new(us, kind))),
            also_removed: self.piece_on(victim_square).map(|victim| at(victim_square, victim)),
            also_added: None,
        }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv, self.dirty_pieces(mv));
        next
    }

    /// The position after a null move. The side to move must not be in check.
    pub fn play_null(&self) -> Self {
        let mut next = self.clone();
        next.hand_over_turn();
        next.update_threats();
        next
    }

    /// The key after a legal move, unless it is a special one or changes a right. Good enough to
    /// prefetch by.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        self.key
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ self.piece_on(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()))
    }

    /// As `play`, but in place: copying a position that has just been written stalls the processor.
    #[inline(always)]
    pub fn make(&mut self, mv: Move, dirty: DirtyPieces) {
        let us = self.side_to_move;
        self.remove(dirty.removed);
        if let Some(placement) = dirty.also_removed {
            self.remove(placement);
        }
        self.add(dirty.added);
        if let Some(placement) = dirty.also_added {
            self.add(placement);
        }

        let moved = dirty.removed.piece.kind();
        let mut disturbed = mv.from().bitboard() | mv.to().bitboard();
        if moved == PieceKind::King {
            disturbed |= Bitboard::rank(us.relative_rank(0));
        }
        self.toggle_castling_rights(self.castling_rooks & disturbed);

        self.hand_over_turn();
        if moved == PieceKind::Pawn || mv.is_capture() {
            self.halfmove_clock = 0;
        }
        if mv.is(MoveKind::DoublePush) {
            self.offer_en_passant(mv.from().offset(us.forward()));
        }
        self.update_threats();
    }

    fn hand_over_turn(&mut self) {
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        let completes_move = u16::from(self.side_to_move == Color::Black);
        self.fullmove_number = self.fullmove_number.saturating_add(completes_move);
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant.take());
    }

    pub(super) fn toggle_castling_rights(&mut self, rooks: Bitboard) {
        self.castling_rooks ^= rooks;
        self.key ^= zobrist::castling(rooks);
    }

    /// Records the target only if the capture is legal, as the repetition rule requires.
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        if self.en_passant_capturers(target).any() {
            self.en_passant = Some(target);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }
}
