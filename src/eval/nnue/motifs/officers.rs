//! Motifs of how safe each officer is, and of what it aims at.

use super::Tally;
use super::army::Army;
use super::families::{AIMS, SAFETY};
use crate::chess::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Piece, attacks};

#[inline(always)]
pub fn note_officers(us: &Army, them: &Army, tally: &mut impl Tally) {
    let by_minors = them.attacks[Pawn] | them.attacks[Knight] | them.attacks[Bishop];
    note_kind(Knight, them.attacks[Pawn], us, them, tally);
    note_kind(Bishop, them.attacks[Pawn], us, them, tally);
    note_kind(Rook, by_minors, us, them, tally);
    note_kind(Queen, by_minors | them.attacks[Rook], us, them, tally);
}

/// `by_cheaper` is what enemies of less worth attack.
#[inline(always)]
fn note_kind(
    kind: PieceKind,
    by_cheaper: Bitboard,
    us: &Army,
    them: &Army,
    tally: &mut impl Tally,
) {
    let refuges = !(us.all | by_cheaper | them.attacks_once & !us.attacks_twice);
    let harried = them.attacks_once | attacks::pawns(them.color, them.pawn_steps(us));
    let firm = us.attacks[Pawn] | us.attacks_twice;
    for square in us.men[kind] {
        let reach = attacks::of(Piece::new(us.color, kind), square, us.all | them.all);
        let is_in = |squares: Bitboard| usize::from(squares.contains(square));
        let counts = [
            kind.index() - 1,
            (reach & refuges).len(),
            is_in(harried) + is_in(them.attacks_once) + is_in(by_cheaper),
            is_in(us.attacks_once) + is_in(firm),
            usize::from(square.relative_to(us.color).rank() / 4),
        ];
        tally.note(us.color, SAFETY.motif(counts));
    }

    let aims = us.attacks[kind] & !(them.men[Pawn] & them.attacks[Pawn]);
    let hits = |victim| usize::from((aims & them.men[victim]).any());
    let counts =
        [kind.index() - 1, hits(Pawn), hits(Knight), hits(Bishop), hits(Rook), hits(Queen)];
    tally.note(us.color, AIMS.motif(counts));
}
