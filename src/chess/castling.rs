//! Castling, by the rules of Chess960, of which standard chess is one case.

use super::{Bitboard, Move, Position, Square, attacks};

impl Move {
    /// For a castling move: whether it goes towards the h-file.
    pub fn is_kingside(self) -> bool {
        self.to() > self.from()
    }

    /// For a castling move: where the king and the rook end up.
    pub fn castling_targets(self) -> (Square, Square) {
        let (king_file, rook_file) = if self.is_kingside() { (6, 5) } else { (2, 3) };
        let rank = self.from().rank();
        (Square::new(king_file, rank), Square::new(rook_file, rank))
    }
}

impl Position {
    /// The rooks with which the side to move still has the right to castle.
    pub(super) fn own_castling_rooks(&self) -> Bitboard {
        self.castling_rooks() & self.ours()
    }

    /// Whether castling is possible now, given that the right to it exists.
    pub(super) fn can_castle(&self, castling: Move) -> bool {
        let (king, rook) = (castling.from(), castling.to());
        let (king_target, rook_target) = castling.castling_targets();
        let king_path = attacks::between(king, king_target) | king_target.bitboard();
        let rook_path = attacks::between(rook, rook_target) | rook_target.bitboard();
        let bystanders = self.occupied() ^ king.bitboard() ^ rook.bitboard();
        ((king_path | rook_path) & bystanders).is_empty()
            && ((king_path | king.bitboard()) & self.threats()).is_empty()
            // In Chess960 the rook can be all that shields the king's target along the rank.
            && !self.pinned().contains(rook)
    }
}
