//! Both sides' attack maps at once. Features are written for `us` against `them`, and each lane
//! works them out for its own side.

use super::boards::Boards;
use super::fills::{Hits, king_attacks};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard, ByKind, Color, PieceSets};
use crate::eval::nnue::simd::{Simd, Vector};

/// As `AttackMaps`, with a lane for each side.
#[derive(Clone, Copy)]
pub struct Side<V> {
    pub all: Boards<V>,
    pub pieces: ByKind<Boards<V>>,
    pub attacks: ByKind<Boards<V>>,
    pub attacks_once: Boards<V>,
    pub attacks_twice: Boards<V>,
    /// It misses the rare three attacks that come to `add_attacks` together.
    pub attacks_thrice: Boards<V>,
}

/// `[$value; 6]`, for each kind in turn. A closure might not get the kernel's instructions.
macro_rules! by_kind {
    (|$kind:ident| $value:expr) => {
        by_kind!(@each $kind, $value, Pawn Knight Bishop Rook Queen King)
    };
    (@each $kind:ident, $value:expr, $($each:ident)*) => {
        ByKind([$({ let $kind: PieceKind = $each; $value }),*])
    };
}

impl<V: Vector> Side<V> {
    /// With the attacks of the pawns and the king only.
    #[inline(always)]
    pub fn new(simd: impl Simd<Vector = V>, sets: &PieceSets) -> Self {
        let all = Boards::new(simd, sets.by_color[0], sets.by_color[1]);
        let pieces = by_kind!(|kind| {
            let squares = sets.by_kind[kind.index()];
            all & Boards::new(simd, squares, squares)
        });
        let (ahead, ring) = (pieces[Pawn].up(), king_attacks(pieces[King]));
        let by_pawns = Hits::of(ahead.west()).and(Hits::of(ahead.east()));
        let Hits { once, twice } = by_pawns.and(Hits::of(ring));
        let mut attacks = ByKind([all.cleared(); 6]);
        (attacks[Pawn], attacks[King]) = (by_pawns.once, ring);
        let attacks_thrice = by_pawns.twice & ring;
        Self { all, pieces, attacks, attacks_once: once, attacks_twice: twice, attacks_thrice }
    }

    #[inline(always)]
    pub fn add_attacks(&mut self, hits: Hits<V>) {
        self.attacks_thrice =
            self.attacks_thrice | self.attacks_twice & hits.once | self.attacks_once & hits.twice;
        let all = Hits { once: self.attacks_once, twice: self.attacks_twice }.and(hits);
        (self.attacks_once, self.attacks_twice) = (all.once, all.twice);
    }

    #[inline(always)]
    pub fn enemy(&self) -> Self {
        Self {
            all: self.all.exchanged(),
            pieces: by_kind!(|kind| self.pieces[kind].exchanged()),
            attacks: by_kind!(|kind| self.attacks[kind].exchanged()),
            attacks_once: self.attacks_once.exchanged(),
            attacks_twice: self.attacks_twice.exchanged(),
            attacks_thrice: self.attacks_thrice.exchanged(),
        }
    }

    /// White's lane, which is the right way up. It holds White's maps in `us` and Black's in `them`.
    #[inline(always)]
    pub fn maps(&self, color: Color) -> AttackMaps {
        AttackMaps {
            color,
            all: self.all.for_white(),
            pieces: by_kind!(|kind| self.pieces[kind].for_white()),
            attacks: by_kind!(|kind| self.attacks[kind].for_white()),
            attacks_once: self.attacks_once.for_white(),
            attacks_twice: self.attacks_twice.for_white(),
        }
    }

    /// What the rooks attack in the low half, and the bishops in the high, to go with `Rays`.
    #[inline(always)]
    pub fn rook_and_bishop_attacks(&self) -> Boards<V> {
        Boards::halves(self.attacks[Rook], self.attacks[Bishop])
    }

    #[inline(always)]
    pub fn non_pawn_pieces(&self) -> Boards<V> {
        self.all ^ self.pieces[Pawn] ^ self.pieces[King]
    }

    /// What pawns attack; what they or minors attack; and what those or rooks attack.
    #[inline(always)]
    pub fn attacks_by_value(&self) -> [Boards<V>; 3] {
        let minors = self.attacks[Pawn] | self.attacks[Knight] | self.attacks[Bishop];
        [self.attacks[Pawn], minors, minors | self.attacks[Rook]]
    }

    /// The non-pawn pieces that nothing defends.
    #[inline(always)]
    pub fn loose(&self) -> Boards<V> {
        self.non_pawn_pieces() & !self.attacks_once
    }

    /// Where `them`'s pawns can be pushed, one step or two, and not be lost.
    #[inline(always)]
    pub fn safe_enemy_pushes(&self, them: &Self) -> Boards<V> {
        let empty = !(self.all | them.all);
        let once = them.pieces[Pawn].down() & empty;
        let twice = (once & Bitboard::rank(5)).down() & empty;
        (once | twice) & !self.attacks[Pawn] & (them.attacks_once | !self.attacks_once)
    }
}
