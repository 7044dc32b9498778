//! The cuckoo table for upcoming repetitions: finds a reversible move from its change to the key.

use super::{Bitboard, Color, Piece, PieceKind, Square, attacks, zobrist};

const SLOTS: usize = 1 << 13;

struct CuckooTable {
    key_changes: [u64; SLOTS],
    squares: [(Square, Square); SLOTS],
}

static CUCKOO: CuckooTable = CuckooTable::of_all_pieces();

const fn slots_of(key_change: u64) -> [usize; 2] {
    [key_change as usize % SLOTS, (key_change >> 32) as usize % SLOTS]
}

/// The two squares of the move, in no particular order.
pub fn find_reversible_move(key_change: u64) -> Option<(Square, Square)> {
    let mut slots = slots_of(key_change).into_iter();
    slots.find(|&slot| CUCKOO.key_changes[slot] == key_change).map(|slot| CUCKOO.squares[slot])
}

impl CuckooTable {
    const fn of_all_pieces() -> Self {
        let corner = Square::from_index(0);
        let mut table = Self { key_changes: [0; SLOTS], squares: [(corner, corner); SLOTS] };
        let mut index = 0;
        while index < Square::COUNT {
            let from = Square::from_index(index);
            table.add_moves(PieceKind::Knight, from, attacks::knight(from));
            table.add_moves(PieceKind::Bishop, from, attacks::bishop(from, Bitboard::EMPTY));
            table.add_moves(PieceKind::Rook, from, attacks::rook(from, Bitboard::EMPTY));
            table.add_moves(PieceKind::Queen, from, attacks::queen(from, Bitboard::EMPTY));
            table.add_moves(PieceKind::King, from, attacks::king(from));
            index += 1;
        }
        table
    }

    const fn add_moves(&mut self, kind: PieceKind, from: Square, targets: Bitboard) {
        // A move and its reverse change the key alike, so one direction serves for both.
        let mut lower_targets = Bitboard(targets.0 & (from.bitboard().0 - 1));
        while lower_targets.any() {
            let to = lower_targets.lowest();
            self.add(Piece::new(Color::White, kind), (from, to));
            self.add(Piece::new(Color::Black, kind), (from, to));
            lower_targets.0 ^= to.bitboard().0;
        }
    }

    const fn add(&mut self, piece: Piece, mut squares: (Square, Square)) {
        let mut key_change = zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(piece, squares.0)
            ^ zobrist::piece(piece, squares.1);
        let mut slot = slots_of(key_change)[0];
        while key_change != 0 {
            std::mem::swap(&mut self.key_changes[slot], &mut key_change);
            std::mem::swap(&mut self.squares[slot], &mut squares);
            let [first, second] = slots_of(key_change);
            slot = if slot == first { second } else { first };
        }
    }
}
