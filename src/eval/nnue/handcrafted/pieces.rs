//! Features of each non-pawn piece: its mobility, its safety and its targets.
//!
//! A vector holds a rook and a bishop of each side, or two knights, or a queen.

use super::boards::Boards;
use super::counts::Counts;
use super::fills::{Hits, Rays, knight_attacks};
use super::groups::{MOBILITY, PIECE_SAFETY, TARGETS};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::Bitboard;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

/// The kinds of piece in the low and the high half.
type Kinds = [PieceKind; 2];

#[inline(always)]
fn kind_counts<V: Vector>(like: Boards<V>, [low, high]: Kinds) -> Counts<V> {
    like.any().by_half([low.index() - 1, high.index() - 1])
}

/// Adds the pieces' mobility while it completes their side's attack maps.
#[inline(always)]
pub fn add_mobility<V: Vector>(mut us: Side<V>, sink: &mut impl LaneSink) -> Side<V> {
    let them = us.enemy();
    let (occupied, none) = (us.all | them.all, us.all.cleared());
    let mobility = Mobility {
        area: !(them.attacks[Pawn] | us.pieces[Pawn]),
        king_zone: them.attacks[King] | them.attacks[King].down(),
    };
    let outposts = us.attacks[Pawn] & !them.attacks[Pawn].swept_down();

    let (mut rest, mut hits) = (us.pieces[Knight], Hits::of(none));
    while let Some(knights) = rest.pop_two() {
        let reach = knight_attacks(knights);
        sink.add_for_pieces(knights, mobility.of([Knight; 2], knights & outposts, reach));
        hits = hits.and(Hits::of(reach));
    }
    us.attacks[Knight] = hits.once.merged();
    us.add_attacks(hits.merged());

    let posts = Boards::halves(!us.pieces[Pawn].files(), outposts);
    let x_rayed = us.pieces[Queen] | Boards::halves(us.pieces[Rook], none);
    let (mut rest, mut hits) = (Boards::halves(us.pieces[Rook], us.pieces[Bishop]), Hits::of(none));
    while let Some(pieces) = rest.pop() {
        let reach = Rays::new(pieces, occupied ^ x_rayed).squares();
        sink.add_for_pieces(pieces, mobility.of([Rook, Bishop], pieces & posts, reach));
        hits = hits.and(Hits::of(reach));
    }
    [us.attacks[Rook], us.attacks[Bishop]] = hits.once.split();
    us.add_attacks(hits.merged());

    let mut rest = us.pieces[Queen];
    while let Some(queen) = rest.pop() {
        let reach = Rays::new(queen, occupied).squares().merged();
        sink.add_for_piece(queen, mobility.of([Queen; 2], none, reach));
        us.attacks[Queen] = us.attacks[Queen] | reach;
        us.add_attacks(Hits::of(reach));
    }
    us
}

struct Mobility<V> {
    area: Boards<V>,
    king_zone: Boards<V>,
}

impl<V: Vector> Mobility<V> {
    #[inline(always)]
    fn of(&self, kinds: Kinds, posted: Boards<V>, reach: Boards<V>) -> Counts<V> {
        let moves = (reach & self.area).len();
        let moves = if kinds[0] == Queen { moves / 2 } else { moves };
        let near_king = (reach & self.king_zone).any();
        MOBILITY.features([kind_counts(reach, kinds), posted.any(), near_king, moves])
    }
}

#[inline(always)]
pub fn add_piece_features<V: Vector>(us: &Side<V>, them: &Side<V>, sink: &mut impl LaneSink) {
    let occupied = us.all | them.all;
    let safety = Safety {
        unsafe_for_all: us.all | them.attacks_once & !us.attacks_twice,
        attackable: them.attacks_once | us.safe_enemy_pushes(them).rotated(-1).flanks(),
        attacked: them.attacks_once,
        defended: us.attacks_once,
        firmly_defended: us.attacks[Pawn] | us.attacks_twice,
    };
    let [by_pawns, by_minors, by_rooks] = them.attacks_by_value();

    let mut rest = us.pieces[Knight];
    while let Some(knights) = rest.pop_two() {
        let reach = knight_attacks(knights);
        sink.add_for_pieces(knights, safety.of([Knight; 2], knights, reach, by_pawns));
    }
    let mut rest = Boards::halves(us.pieces[Rook], us.pieces[Bishop]);
    while let Some(pieces) = rest.pop() {
        let reach = Rays::new(pieces, occupied).squares();
        let by_lesser = Boards::halves(by_minors, by_pawns);
        sink.add_for_pieces(pieces, safety.of([Rook, Bishop], pieces, reach, by_lesser));
    }
    let mut rest = us.pieces[Queen];
    while let Some(queen) = rest.pop() {
        let is_alone = (us.pieces[Queen] ^ queen).is_empty();
        let reach = if is_alone {
            us.attacks[Queen]
        } else {
            Rays::new(queen, occupied).squares().merged()
        };
        sink.add_for_piece(queen, safety.of([Queen; 2], queen, reach, by_rooks));
    }
    sink.add_halves(targets([Knight, Queen], us, them));
    sink.add_halves(targets([Rook, Bishop], us, them));
}

struct Safety<V> {
    unsafe_for_all: Boards<V>,
    attackable: Boards<V>,
    attacked: Boards<V>,
    defended: Boards<V>,
    firmly_defended: Boards<V>,
}

impl<V: Vector> Safety<V> {
    /// `by_lesser` is what enemy pieces of less value attack.
    #[inline(always)]
    fn of(
        &self,
        kinds: Kinds,
        piece: Boards<V>,
        reach: Boards<V>,
        by_lesser: Boards<V>,
    ) -> Counts<V> {
        PIECE_SAFETY.features([
            kind_counts(piece, kinds),
            (reach & !(self.unsafe_for_all | by_lesser)).len(),
            (piece & self.attackable).any()
                + (piece & self.attacked).any()
                + (piece & by_lesser).any(),
            (piece & self.defended).any() + (piece & self.firmly_defended).any(),
            (piece & Bitboard::UPPER_HALF).any(),
        ])
    }
}

#[inline(always)]
fn targets<V: Vector>(kinds: Kinds, us: &Side<V>, them: &Side<V>) -> Counts<V> {
    let attacks = Boards::halves(us.attacks[kinds[0]], us.attacks[kinds[1]]);
    TARGETS.features([
        kind_counts(attacks, kinds),
        (attacks & them.pieces[Pawn] & !them.attacks[Pawn]).any(),
        (attacks & them.pieces[Knight]).any(),
        (attacks & them.pieces[Bishop]).any(),
        (attacks & them.pieces[Rook]).any(),
        (attacks & them.pieces[Queen]).any(),
    ])
}
