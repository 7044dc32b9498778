//! Features of exchanges: who attacks and defends each contested square, and who could join in.

use super::boards::Boards;
use super::counts::Counts;
use super::fills::{Rays, knight_attacks};
use super::groups::{EXCHANGE, NEXT_TARGETS};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::Bitboard;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

#[inline(always)]
pub fn add_exchanges<V: Vector>(
    us: &Side<V>,
    them: &Side<V>,
    king_rays: Rays<V>,
    sink: &mut impl LaneSink,
) {
    let ours = NextAttacks::new(us, them);
    let defendable = ours.by_queen | ours.by_others;
    let attackable = defendable.exchanged();

    let stakes = Stakes::new(us, them, king_rays);
    let (attackers, defenders) = (them.attacks_by_value(), us.attacks_by_value());
    let mut rest = stakes.squares;
    while let Some(square) = rest.pop_two() {
        let counts = [
            stakes.at(square),
            square.among([them.attacks_twice, them.attacks_thrice]),
            square.among(attackers),
            square.among([us.attacks_once, us.attacks_twice, us.attacks_thrice]),
            square.among(defenders),
            square.among([attackable]),
            square.among([defendable]),
        ];
        sink.add_for_pieces(square, EXCHANGE.of_small_counts(counts));
    }

    let exposed = attackable & !us.attacks_once & !them.attacks_once;
    let left_to_king = us.attacks[King] & !us.attacks_twice;
    sink.add_for_sides(NEXT_TARGETS.of_sizes([
        exposed & us.pieces[Pawn],
        exposed & us.non_pawn_pieces(),
        left_to_king & them.attacks_once & ours.by_queen.exchanged(),
        left_to_king & them.attacks[Queen] & ours.by_others.exchanged(),
    ]));
}

/// The contested squares: our attacked men, the attacked squares by our king, and those from which
/// it can be checked.
struct Stakes<V> {
    squares: Boards<V>,
    /// The binary digits of what is at stake, as `EXCHANGE` numbers it.
    digits: [Boards<V>; 3],
}

impl<V: Vector> Stakes<V> {
    #[inline(always)]
    fn new(us: &Side<V>, them: &Side<V>, king_rays: Rays<V>) -> Self {
        let (ring, empty) = (us.attacks[King], !(us.all | them.all));
        let by_sliders = them.rook_and_bishop_attacks() | them.attacks[Queen];
        let checks = knight_attacks(us.pieces[King]) & them.attacks[Knight]
            | (king_rays.squares() & by_sliders).merged();
        let (empty_ring, checks) = (empty & ring, empty & !ring & checks);
        Self {
            squares: (us.all ^ us.pieces[King] | empty_ring | checks) & them.attacks_once,
            digits: [
                us.pieces[Knight] | us.pieces[Bishop] | us.pieces[Queen] | empty_ring,
                us.pieces[Rook] | us.pieces[Queen] | checks,
                us.pieces[Pawn] & ring | empty_ring | checks,
            ],
        }
    }

    #[inline(always)]
    fn at(&self, square: Boards<V>) -> Counts<V> {
        let [ones, twos, fours] = self.digits;
        square.among([ones, twos, twos]) + square.among([fours]) * 4
    }
}

/// The squares on which one safe move would give us a new attack. They include the square that the
/// mover leaves, so a piece that can step away counts as defendable.
struct NextAttacks<V> {
    by_queen: Boards<V>,
    by_others: Boards<V>,
}

impl<V: Vector> NextAttacks<V> {
    #[inline(always)]
    fn new(us: &Side<V>, them: &Side<V>) -> Self {
        let occupied = us.all | them.all;
        let safe = !occupied & (!them.attacks_once | us.attacks_twice & !them.attacks_twice);
        let [pawns, minors, rooks] = them.attacks_by_value();

        let steps = us.pieces[Pawn].up() & !occupied;
        let pushes = steps | (steps & Bitboard::rank(2)).up() & !occupied;
        let held = !them.attacks_once | us.attacks_once & !them.attacks_twice | us.attacks[Pawn];
        let by_pawns = (pushes & held).up().flanks();
        let by_knights = knight_attacks(us.attacks[Knight] & safe & !pawns);

        // A slider that moves along a line adds nothing on that line.
        let lines = us.rook_and_bishop_attacks();
        let slides = lines & safe & !Boards::halves(minors, pawns);
        let by_sliders = (Rays::new(slides, occupied).squares() & !lines).merged();
        let by_queen = Rays::new(us.attacks[Queen] & safe & !rooks, occupied).squares().merged();
        Self {
            by_queen: by_queen & !us.attacks[Queen],
            by_others: by_pawns | by_knights | by_sliders,
        }
    }
}
