//! Features of what the enemy could do next: forks, threats, x-rays and entry squares.

use super::FeatureSink;
use super::groups::{ENTRY_SQUARES, FORKS, NEXT_THREATS, X_RAY};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard, Piece, attacks};

/// The squares from which one way of moving would hit a target, and those that would hit two.
#[derive(Clone, Copy, Default)]
struct Hits {
    one: Bitboard,
    two: Bitboard,
}

/// From where some of our pieces could be attacked.
#[derive(Clone, Copy, Default)]
struct Exposure {
    knight: Hits,
    diagonal: Hits,
    straight: Hits,
}

impl Hits {
    #[inline(always)]
    fn of(origins: Bitboard) -> Self {
        Self { one: origins, two: Bitboard::EMPTY }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { one: self.one | other.one, two: self.two | other.two | self.one & other.one }
    }
}

impl Exposure {
    #[inline(always)]
    fn of(targets: Bitboard, occupied: Bitboard) -> Self {
        let mut all = Self::default();
        for target in targets {
            all.knight = all.knight.and(Hits::of(attacks::knight(target)));
            all.diagonal = all.diagonal.and(Hits::of(attacks::bishop(target, occupied)));
            all.straight = all.straight.and(Hits::of(attacks::rook(target, occupied)));
        }
        all
    }

    #[inline(always)]
    fn lines(&self) -> Bitboard {
        self.diagonal.one | self.straight.one
    }
}

#[inline(always)]
pub fn add_tactics(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    add_forks_and_next_threats(us, them, sink);
    add_x_rays(us, them, sink);
    add_entry_squares(us, them, sink);
}

#[inline(always)]
fn add_forks_and_next_threats(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let (occupied, loose_pieces) = (us.all | them.all, us.loose() & !us.pieces[Queen]);
    let king = Exposure::of(us.pieces[King].lowest().bitboard(), occupied);
    let queens = Exposure::of(us.pieces[Queen], occupied);
    let rooks = Exposure::of(us.pieces[Rook] & !loose_pieces, occupied);
    let loose = Exposure::of(loose_pieces, occupied);

    let free = !them.all & !us.attacks_once;
    let safe = free | !them.all & !us.attacks[Pawn] & them.attacks_twice & !us.attacks_twice;
    let knight_moves = them.attacks[Knight] & free;
    let by_knight = queens.knight.and(rooks.knight).and(loose.knight);
    let by_bishop = king.diagonal.and(queens.diagonal).and(rooks.diagonal).and(loose.diagonal);
    let by_rook = king.straight.and(queens.straight).and(loose.straight);
    let [west, east] = attacks::pawn_flanks(us.color, us.all ^ us.pieces[Pawn]);

    let checks = king.diagonal.one & them.attacks[Bishop] | king.straight.one & them.attacks[Rook];
    let mut behind_king = Bitboard::EMPTY;
    for origin in checks & safe {
        behind_king |= attacks::ray_through(origin, us.pieces[King].lowest());
    }
    let forks = [
        (by_knight.two & knight_moves).len(),
        (by_knight.one & king.knight.one & knight_moves).len(),
        ((by_bishop.two & them.attacks[Bishop] | by_rook.two & them.attacks[Rook]) & safe).len(),
        (west & east & them.safe_pawn_pushes(us)).len(),
        (king.lines() & loose.lines() & them.attacks[Queen] & free).len(),
        (behind_king & (us.pieces[Queen] | us.pieces[Rook] | loose_pieces)).len(),
    ];
    sink.add(us.color, FORKS.feature(forks));

    let at_queen =
        queens.diagonal.one & them.attacks[Bishop] | queens.straight.one & them.attacks[Rook];
    let by_minors = (rooks.knight.one | loose.knight.one) & them.attacks[Knight]
        | (rooks.diagonal.one | loose.diagonal.one) & them.attacks[Bishop];
    let next_threats = [
        (queens.knight.one & them.attacks[Knight] & safe).len(),
        (at_queen & safe & them.attacks_twice).len(),
        (by_minors & free).len(),
        (loose.straight.one & them.attacks[Rook] & free).len(),
        (loose.lines() & them.attacks[Queen] & free).len(),
    ];
    sink.add(us.color, NEXT_THREATS.feature(next_threats));
}

/// Pins, skewers and discovered attacks: one piece stands between a slider and what it would win.
#[inline(always)]
fn add_x_rays(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let occupied = us.all | them.all;
    let for_queen = us.pieces[King] | us.loose() & !us.pieces[Queen];
    let for_rook = for_queen | us.pieces[Queen];
    let for_bishop = for_rook | us.pieces[Rook];
    for (kind, targets) in [(Bishop, for_bishop), (Rook, for_rook), (Queen, for_queen)] {
        for slider in them.pieces[kind] {
            let lines = attacks::of(Piece::new(them.color, kind), slider, Bitboard::EMPTY);
            for target in lines & targets {
                let blocker = attacks::between(slider, target) & occupied;
                if blocker.len() == 1 {
                    let counts = [
                        kind.index() - Bishop.index(),
                        value_class(us, target.bitboard()) - 1,
                        usize::from((blocker & us.all).any()),
                        value_class(us, blocker) + value_class(them, blocker),
                        (blocker & them.attacks_twice).len() + (blocker & them.attacks[Pawn]).len(),
                    ];
                    sink.add(us.color, X_RAY.feature(counts));
                }
            }
        }
    }
}

/// For one of `side`'s pieces: 1 for a minor, 2 for a rook, 3 for a queen and 4 for the king. Otherwise 0.
#[inline(always)]
fn value_class(side: &AttackMaps, piece: Bitboard) -> usize {
    let is = |pieces: Bitboard| usize::from((piece & pieces).any());
    is(side.pieces[Knight] | side.pieces[Bishop] | side.pieces[Queen])
        + 2 * is(side.pieces[Rook] | side.pieces[Queen])
        + 4 * is(side.pieces[King])
}

#[inline(always)]
fn add_entry_squares(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let up_to = |rank| Bitboard::rank(us.color.relative_rank(rank)).swept(them.color) & !them.all;
    let holes = up_to(4) & them.attacks[Pawn] & !us.attacks[Pawn].swept(us.color);
    let back_ranks = up_to(1) & !us.attacks_once;
    let entry_squares = [
        (holes & them.attacks[Knight]).len(),
        (back_ranks & them.attacks[Rook]).len(),
        (back_ranks & them.attacks[Queen]).len(),
    ];
    sink.add(us.color, ENTRY_SQUARES.feature(entry_squares));
}
