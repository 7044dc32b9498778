//! Legal move generation. Moves are found as sets of targets, then listed or merely counted.

use arrayvec::ArrayVec;

use super::{Bitboard, Move, MoveKind, PieceKind, Position, Square, attacks};

/// Room for any sixteen men: a king and fifteen queens have fewer than 8 + 15 * 27 moves.
pub const MAX_MOVES: usize = 512;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Receives moves a set at a time. Pawn moves come as targets that lie `step` from their origins.
trait Sink {
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind);

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard, kind: MoveKind) {
        for to in targets {
            self.piece_moves(to.offset(-step), to.bitboard(), kind);
        }
    }
}

/// A sink that takes noisy moves too.
trait NoisySink: Sink {
    fn promotions(&mut self, step: i8, targets: Bitboard, captures: bool);
}

struct Visitor<F>(F);

impl<F: FnMut(Move)> Sink for Visitor<F> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        for to in targets {
            self.0(Move::new(from, to, kind));
        }
    }
}

impl<F: FnMut(Move)> NoisySink for Visitor<F> {
    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, captures: bool) {
        for to in targets {
            for piece in PieceKind::PROMOTIONS {
                self.0(Move::promoting(to.offset(-step), to, piece, captures));
            }
        }
    }
}

/// Quiet moves of one piece, which can share the work of being scored.
#[derive(Clone, Copy)]
pub struct MoveSet {
    pub from: Square,
    pub targets: Bitboard,
    kind: MoveKind,
}

impl MoveSet {
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.into_iter().map(move |to| Move::new(self.from, to, self.kind))
    }
}

/// Each of sixteen men has at most two, and castling adds two.
pub type MoveSets = ArrayVec<MoveSet, 34>;

impl Sink for MoveSets {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        if targets.any() {
            self.push(MoveSet { from, targets, kind });
        }
    }
}

struct Counter(usize);

impl Sink for Counter {
    fn piece_moves(&mut self, _: Square, targets: Bitboard, _: MoveKind) {
        self.0 += targets.len();
    }

    fn pawn_moves(&mut self, _: i8, targets: Bitboard, _: MoveKind) {
        self.0 += targets.len();
    }
}

impl NoisySink for Counter {
    fn promotions(&mut self, _: i8, targets: Bitboard, _: bool) {
        self.0 += PieceKind::PROMOTIONS.len() * targets.len();
    }
}

impl Position {
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_noisy_move(|mv| moves.push(mv));
        self.for_each_quiet_move(|mv| moves.push(mv));
        moves
    }

    /// Visits the legal captures and promotions.
    #[inline(always)]
    pub fn for_each_noisy_move(&self, visit: impl FnMut(Move)) {
        let sink = &mut Visitor(visit);
        self.noisy_pawn_moves(sink);
        self.piece_moves(sink, self.theirs(), MoveKind::Capture);
    }

    /// Visits the legal moves that neither capture nor promote.
    #[inline(always)]
    pub fn for_each_quiet_move(&self, visit: impl FnMut(Move)) {
        self.quiet_moves(&mut Visitor(visit));
    }

    /// Adds the same moves to `sets`.
    #[inline(always)]
    pub fn list_quiet_sets(&self, sets: &mut MoveSets) {
        self.quiet_moves(sets);
    }

    #[inline(always)]
    fn quiet_moves(&self, sink: &mut impl Sink) {
        self.quiet_pawn_moves(sink);
        self.piece_moves(sink, !self.occupied(), MoveKind::Quiet);
        self.castling_moves(sink);
    }

    pub fn count_legal_moves(&self) -> usize {
        let counter = &mut Counter(0);
        self.noisy_pawn_moves(counter);
        self.quiet_pawn_moves(counter);
        self.piece_moves(counter, !self.ours(), MoveKind::Quiet);
        self.castling_moves(counter);
        counter.0
    }

    /// Where a piece other than the king must land: in check, on the checker or in its way.
    #[inline(always)]
    pub(super) fn check_mask(&self) -> Bitboard {
        let checkers = self.checkers();
        if checkers.is_empty() {
            Bitboard::FULL
        } else if checkers.has_several() {
            Bitboard::EMPTY
        } else {
            checkers | attacks::between(self.king(self.side_to_move), checkers.lowest())
        }
    }

    /// Where the piece on `from` may go without exposing its king.
    #[inline(always)]
    pub(super) fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) {
            attacks::ray_through(self.king(self.side_to_move), from)
        } else {
            Bitboard::FULL
        }
    }

    /// The pawns that can legally capture en passant on `target`.
    pub(super) fn en_passant_capturers(&self, target: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = target.offset(-us.forward()).bitboard();
        let mut capturers = attacks::pawn(!us, target) & self.pieces(us, PieceKind::Pawn);
        for from in capturers {
            // Two pawns leave one rank at once, which no pin describes, so try the capture out.
            let occupied = self.occupied() ^ from.bitboard() ^ victim | target.bitboard();
            if (self.attackers(self.king(us), occupied) & self.theirs() & !victim).any() {
                capturers ^= from.bitboard();
            }
        }
        capturers
    }

    /// Where pawns can legally go with one step and with two, promotions included.
    #[inline(always)]
    pub(super) fn pawn_pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let us = self.side_to_move;
        let free = pawns & (!self.pinned() | Bitboard::file(self.king(us).file()));
        let single = free.offset(us.forward()) & !self.occupied();
        let on_third_rank = single & Bitboard::rank(us.relative_rank(2));
        let double = on_third_rank.offset(us.forward()) & !self.occupied();
        (single & self.check_mask(), double & self.check_mask())
    }

    #[inline(always)]
    fn quiet_pawn_moves(&self, sink: &mut impl Sink) {
        let us = self.side_to_move;
        let pawns = self.pieces(us, PieceKind::Pawn) & !Bitboard::rank(us.relative_rank(6));
        let (single, double) = self.pawn_pushes(pawns);
        sink.pawn_moves(us.forward(), single, MoveKind::Quiet);
        sink.pawn_moves(2 * us.forward(), double, MoveKind::DoublePush);
    }

    #[inline(always)]
    fn noisy_pawn_moves(&self, sink: &mut impl NoisySink) {
        let us = self.side_to_move;
        let pawns = self.pieces(us, PieceKind::Pawn);
        let last_rank = Bitboard::rank(us.relative_rank(7));
        let victims = self.theirs() & self.check_mask();

        let [mut west, mut east] = attacks::pawn_flanks(us, pawns & !self.pinned());
        for from in pawns & self.pinned() {
            let [own_west, own_east] = attacks::pawn_flanks(us, from.bitboard());
            west |= own_west & self.pin_mask(from);
            east |= own_east & self.pin_mask(from);
        }
        let flanks = [(us.forward() - 1, west & victims), (us.forward() + 1, east & victims)];
        for (step, targets) in flanks {
            sink.pawn_moves(step, targets & !last_rank, MoveKind::Capture);
        }

        let on_seventh_rank = pawns & Bitboard::rank(us.relative_rank(6));
        if on_seventh_rank.any() {
            sink.promotions(us.forward(), self.pawn_pushes(on_seventh_rank).0, false);
            for (step, targets) in flanks {
                sink.promotions(step, targets & last_rank, true);
            }
        }
        if let Some(target) = self.en_passant {
            for from in self.en_passant_capturers(target) {
                sink.piece_moves(from, target.bitboard(), MoveKind::EnPassant);
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, sink: &mut impl Sink, targets: Bitboard, kind: MoveKind) {
        let (ours, occupied) = (self.ours(), self.occupied());
        let allowed = targets & self.check_mask();
        for from in ours & self.by_kind(PieceKind::Knight) & !self.pinned() {
            sink.piece_moves(from, attacks::knight(from) & allowed, kind);
        }
        for from in ours & self.diagonal_sliders() {
            let reach = attacks::bishop(from, occupied) & self.pin_mask(from);
            sink.piece_moves(from, reach & allowed, kind);
        }
        for from in ours & self.straight_sliders() {
            let reach = attacks::rook(from, occupied) & self.pin_mask(from);
            sink.piece_moves(from, reach & allowed, kind);
        }
        let king = self.king(self.side_to_move);
        sink.piece_moves(king, attacks::king(king) & targets & !self.threats(), kind);
    }

    #[inline(always)]
    fn castling_moves(&self, sink: &mut impl Sink) {
        let king = self.king(self.side_to_move);
        for rook in self.own_castling_rooks() {
            if self.can_castle(Move::new(king, rook, MoveKind::Castle)) {
                sink.piece_moves(king, rook.bitboard(), MoveKind::Castle);
            }
        }
    }
}
