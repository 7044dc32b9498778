//! Motifs of what the enemy could do next: forks, raids and attacks through a screen.

use super::Tally;
use super::army::Army;
use super::families::{FORKS, INROADS, RAIDS, SCREEN};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Piece, attacks};

/// The squares from which one way of moving would hit a target, and those that would hit two.
#[derive(Clone, Copy, Default)]
struct Hits {
    one: Bitboard,
    two: Bitboard,
}

/// From where some of our men could be attacked.
#[derive(Clone, Copy, Default)]
struct Exposure {
    leap: Hits,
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
            all.leap = all.leap.and(Hits::of(attacks::knight(target)));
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
pub fn note_tactics(us: &Army, them: &Army, tally: &mut impl Tally) {
    note_forks_and_raids(us, them, tally);
    note_screens(us, them, tally);
    note_inroads(us, them, tally);
}

#[inline(always)]
fn note_forks_and_raids(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (occupied, loose_men) = (us.all | them.all, us.loose() & !us.men[Queen]);
    let king = Exposure::of(us.men[King].lowest().bitboard(), occupied);
    let queens = Exposure::of(us.men[Queen], occupied);
    let rooks = Exposure::of(us.men[Rook] & !loose_men, occupied);
    let loose = Exposure::of(loose_men, occupied);

    let free = !them.all & !us.attacks_once;
    let safe = free | !them.all & !us.attacks[Pawn] & them.attacks_twice & !us.attacks_twice;
    let leaps = them.attacks[Knight] & free;
    let by_knight = queens.leap.and(rooks.leap).and(loose.leap);
    let by_bishop = king.diagonal.and(queens.diagonal).and(rooks.diagonal).and(loose.diagonal);
    let by_rook = king.straight.and(queens.straight).and(loose.straight);
    let [west, east] = attacks::pawn_flanks(us.color, us.all ^ us.men[Pawn]);

    let checks = king.diagonal.one & them.attacks[Bishop] | king.straight.one & them.attacks[Rook];
    let mut behind_king = Bitboard::EMPTY;
    for origin in checks & safe {
        behind_king |= attacks::ray_through(origin, us.men[King].lowest());
    }
    let forks = [
        (by_knight.two & leaps).len(),
        (by_knight.one & king.leap.one & leaps).len(),
        ((by_bishop.two & them.attacks[Bishop] | by_rook.two & them.attacks[Rook]) & safe).len(),
        (west & east & them.pawn_steps(us)).len(),
        (king.lines() & loose.lines() & them.attacks[Queen] & free).len(),
        (behind_king & (us.men[Queen] | us.men[Rook] | loose_men)).len(),
    ];
    tally.note(us.color, FORKS.motif(forks));

    let at_queen =
        queens.diagonal.one & them.attacks[Bishop] | queens.straight.one & them.attacks[Rook];
    let by_minors = (rooks.leap.one | loose.leap.one) & them.attacks[Knight]
        | (rooks.diagonal.one | loose.diagonal.one) & them.attacks[Bishop];
    let raids = [
        (queens.leap.one & them.attacks[Knight] & safe).len(),
        (at_queen & safe & them.attacks_twice).len(),
        (by_minors & free).len(),
        (loose.straight.one & them.attacks[Rook] & free).len(),
        (loose.lines() & them.attacks[Queen] & free).len(),
    ];
    tally.note(us.color, RAIDS.motif(raids));
}

/// Pins, skewers and discovered attacks: one man stands between a slider and what it would win.
#[inline(always)]
fn note_screens(us: &Army, them: &Army, tally: &mut impl Tally) {
    let occupied = us.all | them.all;
    let for_queen = us.men[King] | us.loose() & !us.men[Queen];
    let for_rook = for_queen | us.men[Queen];
    let for_bishop = for_rook | us.men[Rook];
    for (kind, targets) in [(Bishop, for_bishop), (Rook, for_rook), (Queen, for_queen)] {
        for slider in them.men[kind] {
            let lines = attacks::of(Piece::new(them.color, kind), slider, Bitboard::EMPTY);
            for target in lines & targets {
                let screen = attacks::between(slider, target) & occupied;
                if screen.len() == 1 {
                    let counts = [
                        kind.index() - Bishop.index(),
                        us.worth_of(target.bitboard()) - 1,
                        usize::from((screen & us.all).any()),
                        us.worth_of(screen) + them.worth_of(screen),
                        (screen & them.attacks_twice).len() + (screen & them.attacks[Pawn]).len(),
                    ];
                    tally.note(us.color, SCREEN.motif(counts));
                }
            }
        }
    }
}

#[inline(always)]
fn note_inroads(us: &Army, them: &Army, tally: &mut impl Tally) {
    let up_to = |rank| Bitboard::rank(us.color.relative_rank(rank)).swept(them.color) & !them.all;
    let holes = up_to(4) & them.attacks[Pawn] & !us.attacks[Pawn].swept(us.color);
    let doors = up_to(1) & !us.attacks_once;
    let inroads = [
        (holes & them.attacks[Knight]).len(),
        (doors & them.attacks[Rook]).len(),
        (doors & them.attacks[Queen]).len(),
    ];
    tally.note(us.color, INROADS.motif(inroads));
}
