//! Set-wise attacks: what whole sets of pieces attack, found by shifts, with no loop and no table.

use super::boards::Boards;
use crate::chess::Bitboard;
use crate::eval::nnue::simd::Vector;

const NOT_A: Bitboard = Bitboard(!Bitboard::file(0).0);
const NOT_H: Bitboard = Bitboard(!Bitboard::file(7).0);

/// A straight step and a diagonal one, with where each may land.
type Direction = ([i8; 2], [Bitboard; 2]);

/// Opposites are two apart.
const DIRECTIONS: [Direction; 4] = [
    ([8, 9], [Bitboard::FULL, NOT_A]),
    ([1, 7], [NOT_A, NOT_H]),
    ([-8, -9], [Bitboard::FULL, NOT_H]),
    ([-1, -7], [NOT_H, NOT_A]),
];

/// The squares that are attacked, and those that are attacked at least twice.
#[derive(Clone, Copy)]
pub struct Hits<V> {
    pub once: Boards<V>,
    pub twice: Boards<V>,
}

impl<V: Vector> Hits<V> {
    #[inline(always)]
    pub fn of(once: Boards<V>) -> Self {
        Self { once, twice: once.cleared() }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let twice = self.twice | other.twice | self.once & other.once;
        Self { once: self.once | other.once, twice }
    }

    /// The hits of both halves together.
    #[inline(always)]
    pub fn merged(self) -> Self {
        self.and(Self { once: self.once.swapped(), twice: self.twice.swapped() })
    }

    #[inline(always)]
    fn up_and_down(self, ranks: i8) -> Self {
        let Self { once, twice } = self;
        let (up, down) = (8 * ranks, -8 * ranks);
        Self { once: once.offset(up), twice: twice.offset(up) }
            .and(Self { once: once.offset(down), twice: twice.offset(down) })
    }
}

#[inline(always)]
pub fn knight_hits<V: Vector>(knights: Boards<V>) -> Hits<V> {
    let near = Hits::of(knights.west()).and(Hits::of(knights.east()));
    let far = Hits::of(knights.west().west()).and(Hits::of(knights.east().east()));
    near.up_and_down(2).and(far.up_and_down(1))
}

#[inline(always)]
pub fn knight_attacks<V: Vector>(knights: Boards<V>) -> Boards<V> {
    knight_hits(knights).once
}

#[inline(always)]
pub fn king_attacks<V: Vector>(king: Boards<V>) -> Boards<V> {
    let row = king | king.flanks();
    (row | row.up() | row.down()) ^ king
}

/// Sliding attacks by direction: the straight ones in the low half, the diagonal in the high.
#[derive(Clone, Copy)]
pub struct Rays<V>([Boards<V>; 4]);

impl<V: Vector> Rays<V> {
    /// Kogge-Stone fills from `origins`, up to and including the first blockers.
    #[inline(always)]
    pub fn new(origins: Boards<V>, occupied: Boards<V>) -> Self {
        Self::onwards(Self([origins; 4]), occupied)
    }

    /// Fills each direction from the squares that it has now.
    #[inline(always)]
    fn onwards(self, occupied: Boards<V>) -> Self {
        let [a, b, c, d] = self.0;
        let [north, east, south, west] = DIRECTIONS;
        Self([
            fill(a, occupied, north),
            fill(b, occupied, east),
            fill(c, occupied, south),
            fill(d, occupied, west),
        ])
    }

    /// The x-rays through the first blockers.
    #[inline(always)]
    pub fn through(self, occupied: Boards<V>) -> Self {
        self.each(
            #[inline(always)]
            |ray| ray & occupied,
        )
        .onwards(occupied)
    }

    #[inline(always)]
    fn each(self, change: impl Fn(Boards<V>) -> Boards<V>) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    #[inline(always)]
    pub fn squares(self) -> Boards<V> {
        self.hits().once
    }

    /// Pieces that block each other can hit a square twice only from two directions.
    #[inline(always)]
    pub fn hits(self) -> Hits<V> {
        let [a, b, c, d] = self.0;
        Hits::of(a).and(Hits::of(b)).and(Hits::of(c)).and(Hits::of(d))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a | e, b | f, c | g, d | h])
    }

    /// For the rays of `origin`: all the squares behind it, as seen from those of `viewers` on them.
    #[inline(always)]
    pub fn behind(self, origin: Boards<V>, viewers: Boards<V>) -> Boards<V> {
        let [a, b, c, d] = self
            .each(
                #[inline(always)]
                |ray| origin & (ray & viewers).where_any(),
            )
            .0;
        Self([c, d, a, b]).onwards(origin.cleared()).squares()
    }
}

#[inline(always)]
fn fill<V: Vector>(origins: Boards<V>, occupied: Boards<V>, direction: Direction) -> Boards<V> {
    let ([straight, diagonal], landings) = direction;
    let (mut reached, mut open) = (origins, (!occupied).masked(landings));
    for distance in [1, 2, 4] {
        let steps = [distance * straight, distance * diagonal];
        reached = reached | open & reached.offset_halves(steps);
        open = open & open.offset_halves(steps);
    }
    reached.offset_halves([straight, diagonal]).masked(landings)
}
