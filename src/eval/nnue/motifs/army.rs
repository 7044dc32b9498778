//! One side's men, and the squares that they attack.

use super::Tally;
use super::families::ACTIVITY;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Position, attacks};

/// Where the pieces stand, which is all that motifs depend on.
#[derive(Clone, Copy)]
pub struct Men {
    pub by_kind: [Bitboard; 6],
    pub by_color: [Bitboard; 2],
}

/// A set of squares for each kind of piece.
#[derive(Clone, Copy, Default)]
pub struct ByKind([Bitboard; 6]);

pub struct Army {
    pub color: Color,
    pub all: Bitboard,
    pub men: ByKind,
    pub attacks: ByKind,
    pub attacks_once: Bitboard,
    pub attacks_twice: Bitboard,
}

impl std::ops::Index<PieceKind> for ByKind {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, kind: PieceKind) -> &Bitboard {
        &self.0[kind.index()]
    }
}

impl Men {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let of = |kind| position.by_kind(kind);
        Self {
            by_kind: [of(Pawn), of(Knight), of(Bishop), of(Rook), of(Queen), of(King)],
            by_color: [position.by_color(Color::White), position.by_color(Color::Black)],
        }
    }

    #[inline(always)]
    fn of(&self, color: Color) -> ByKind {
        let mut men = self.by_kind;
        men.iter_mut().for_each(|pieces| *pieces &= self.by_color[color.index()]);
        ByKind(men)
    }

    /// Finds what one side attacks, and notes the activity of each of its officers on the way.
    /// Bishops and rooks see through the heavier pieces that they back up.
    #[inline(always)]
    pub fn muster(&self, color: Color, tally: &mut impl Tally) -> Army {
        let (ours, theirs) = (self.of(color), self.of(!color));
        let mut army = Army::new(color, self.by_color[color.index()], ours);
        let occupied = self.by_color[0] | self.by_color[1];
        let guarded = attacks::pawns(!color, theirs[Pawn]);
        let roomy = !(guarded | ours[Pawn]);
        let ring = attacks::king(theirs[King].lowest());
        let king_zone = ring | ring.advanced(!color);
        let outposts = army.attacks[Pawn] & !guarded.swept(!color);
        let open_files = !ours[Pawn].files();

        let mut enlist = |kind: PieceKind, reach: Bitboard, is_posted: bool| {
            army.add_attacks(kind, reach);
            let moves = (reach & roomy).len() / if kind == Queen { 2 } else { 1 };
            let counts = [kind.index() - 1, is_posted.into(), (reach & king_zone).len(), moves];
            tally.note(color, ACTIVITY.motif(counts));
        };
        for square in ours[Knight] {
            enlist(Knight, attacks::knight(square), outposts.contains(square));
        }
        for square in ours[Bishop] {
            let reach = attacks::bishop(square, occupied ^ ours[Queen]);
            enlist(Bishop, reach, outposts.contains(square));
        }
        for square in ours[Rook] {
            let reach = attacks::rook(square, occupied ^ ours[Queen] ^ ours[Rook]);
            enlist(Rook, reach, open_files.contains(square));
        }
        for square in ours[Queen] {
            enlist(Queen, attacks::queen(square, occupied), false);
        }
        army
    }
}

impl Army {
    /// Knows only the attacks of the pawns and the king.
    #[inline(always)]
    fn new(color: Color, all: Bitboard, men: ByKind) -> Self {
        let (attacks_once, attacks_twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut army =
            Self { color, all, men, attacks: ByKind::default(), attacks_once, attacks_twice };
        let [west, east] = attacks::pawn_flanks(color, men[Pawn]);
        army.add_attacks(Pawn, west);
        army.add_attacks(Pawn, east);
        army.add_attacks(King, attacks::king(men[King].lowest()));
        army
    }

    #[inline(always)]
    fn add_attacks(&mut self, kind: PieceKind, reach: Bitboard) {
        self.attacks.0[kind.index()] |= reach;
        self.attacks_twice |= self.attacks_once & reach;
        self.attacks_once |= reach;
    }

    #[inline(always)]
    pub fn officers(&self) -> Bitboard {
        self.all ^ self.men[Pawn] ^ self.men[King]
    }

    /// The officers that nothing defends.
    #[inline(always)]
    pub(super) fn loose(&self) -> Bitboard {
        self.officers() & !self.attacks_once
    }

    /// Where pawns can step, once or twice, and not be lost.
    #[inline(always)]
    pub(super) fn pawn_steps(&self, enemy: &Self) -> Bitboard {
        let step = |pawns: Bitboard| pawns.advanced(self.color) & !(self.all | enemy.all);
        let once = step(self.men[Pawn]);
        let twice = step(once & Bitboard::rank(self.color.relative_rank(2)));
        (once | twice) & !enemy.attacks[Pawn] & (self.attacks_once | !enemy.attacks_once)
    }

    /// For one man: 1 for a minor piece, 2 for a rook, 3 for a queen and 4 for the king. Otherwise 0.
    #[inline(always)]
    pub(super) fn worth_of(&self, man: Bitboard) -> usize {
        let is = |men: Bitboard| usize::from((man & men).any());
        is(self.men[Knight] | self.men[Bishop] | self.men[Queen])
            + 2 * is(self.men[Rook] | self.men[Queen])
            + 4 * is(self.men[King])
    }
}
