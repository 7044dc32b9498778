//! Features of each non-pawn piece: its mobility, its safety and its targets.

use super::FeatureSink;
use super::groups::{MOBILITY, PIECE_SAFETY, TARGETS};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard, Color, Piece, PieceSets, attacks};

/// Adds the mobility of one side's pieces while building its attack maps, and returns those.
#[inline(always)]
pub fn add_mobility(pieces: &PieceSets, color: Color, sink: &mut impl FeatureSink) -> AttackMaps {
    let (ours, theirs) = (pieces.of(color), pieces.of(!color));
    let guarded = attacks::pawns(!color, theirs[Pawn]);
    let mobility_area = !(guarded | ours[Pawn]);
    let ring = attacks::king(theirs[King].lowest());
    let king_zone = ring | ring.advanced(!color);
    let outposts = attacks::pawns(color, ours[Pawn]) & !guarded.swept(!color);
    let open_files = !ours[Pawn].files();
    AttackMaps::visiting(
        pieces,
        color,
        #[inline(always)]
        |kind, square, reach| {
            let is_posted = match kind {
                Knight | Bishop => outposts.contains(square),
                Rook => open_files.contains(square),
                _ => false,
            };
            let moves = (reach & mobility_area).len() / if kind == Queen { 2 } else { 1 };
            let counts = [kind.index() - 1, is_posted.into(), (reach & king_zone).len(), moves];
            sink.add(color, MOBILITY.feature(counts));
        },
    )
}

#[inline(always)]
pub fn add_piece_features(us: &AttackMaps, them: &AttackMaps, sink: &mut impl FeatureSink) {
    let by_minors = them.attacks[Pawn] | them.attacks[Knight] | them.attacks[Bishop];
    add_kind(Knight, them.attacks[Pawn], us, them, sink);
    add_kind(Bishop, them.attacks[Pawn], us, them, sink);
    add_kind(Rook, by_minors, us, them, sink);
    add_kind(Queen, by_minors | them.attacks[Rook], us, them, sink);
}

/// `by_lesser` is what enemy pieces of less value attack.
#[inline(always)]
fn add_kind(
    kind: PieceKind,
    by_lesser: Bitboard,
    us: &AttackMaps,
    them: &AttackMaps,
    sink: &mut impl FeatureSink,
) {
    let safe_squares = !(us.all | by_lesser | them.attacks_once & !us.attacks_twice);
    let attackable = them.attacks_once | attacks::pawns(them.color, them.safe_pawn_pushes(us));
    let firmly_defended = us.attacks[Pawn] | us.attacks_twice;
    for square in us.pieces[kind] {
        let reach = attacks::of(Piece::new(us.color, kind), square, us.all | them.all);
        let is_in = |squares: Bitboard| usize::from(squares.contains(square));
        let counts = [
            kind.index() - 1,
            (reach & safe_squares).len(),
            is_in(attackable) + is_in(them.attacks_once) + is_in(by_lesser),
            is_in(us.attacks_once) + is_in(firmly_defended),
            usize::from(square.relative_to(us.color).rank() / 4),
        ];
        sink.add(us.color, PIECE_SAFETY.feature(counts));
    }

    let targets = us.attacks[kind] & !(them.pieces[Pawn] & them.attacks[Pawn]);
    let hits = |victim| usize::from((targets & them.pieces[victim]).any());
    let counts =
        [kind.index() - 1, hits(Pawn), hits(Knight), hits(Bishop), hits(Rook), hits(Queen)];
    sink.add(us.color, TARGETS.feature(counts));
}
