//! Features of what the enemy could do next: forks, threats and entry squares.

use super::boards::Boards;
use super::fills::{Rays, knight_attacks, knight_hits};
use super::groups::{DOUBLE_ATTACKS, ENTRY_SQUARES, FORKS, NEXT_THREATS};
use super::side::Side;
use super::sink::LaneSink;
use crate::chess::Bitboard;
use crate::chess::PieceKind::{King, Knight, Pawn, Queen, Rook};
use crate::eval::nnue::simd::Vector;

/// Returns the rays from the pieces that a slider would gain by attacking.
#[inline(always)]
pub fn add_tactics<V: Vector>(
    us: &Side<V>,
    them: &Side<V>,
    king_rays: Rays<V>,
    sink: &mut impl LaneSink,
) -> Rays<V> {
    let (occupied, king, queens) = (us.all | them.all, us.pieces[King], us.pieces[Queen]);
    let loose = us.loose() & !queens;
    let targets = queens | us.pieces[Rook] | loose;

    // From where our pieces could be attacked. A rook gains nothing by attacking a defended rook.
    let (queen_rays, loose_rays) = (Rays::new(queens, occupied), Rays::new(loose, occupied));
    let rook_rays = Rays::new(Boards::halves(king.cleared(), us.pieces[Rook]), occupied);
    let lesser_rays = loose_rays.and(rook_rays);
    let target_rays = king_rays.and(queen_rays).and(lesser_rays);
    let by_knight = knight_hits(targets);
    let at_loose = loose_rays.squares().merged();

    let free = !them.all & !us.attacks_once;
    let safe = free | !them.all & !us.attacks[Pawn] & them.attacks_twice & !us.attacks_twice;
    let (knight_moves, queen_moves) = (them.attacks[Knight] & free, them.attacks[Queen] & free);
    let slider_moves = them.rook_and_bishop_attacks();
    let by_pawn = (us.all ^ us.pieces[Pawn]).rotated(1);
    sink.add_for_sides(FORKS.of_sizes([
        by_knight.twice & knight_moves,
        by_knight.once & knight_attacks(king) & knight_moves,
        (target_rays.hits().twice & slider_moves).merged() & safe,
        by_pawn.west() & by_pawn.east() & us.safe_enemy_pushes(them),
        king_rays.squares().merged() & at_loose & queen_moves,
        king_rays.behind(king, slider_moves & safe).merged() & targets,
    ]));

    let [by_rook, by_bishop] = (lesser_rays.squares() & slider_moves & free).split();
    sink.add_for_sides(NEXT_THREATS.of_sizes([
        knight_attacks(queens) & them.attacks[Knight] & safe,
        (queen_rays.squares() & slider_moves).merged() & safe & them.attacks_twice,
        knight_attacks(targets ^ queens) & knight_moves | by_bishop,
        by_rook,
        at_loose & queen_moves,
    ]));
    add_double_attacks(us, them, king_rays, safe, sink);
    add_entry_squares(us, them, sink);
    target_rays
}

/// Forks of lesser men: pawns too, and any that one more attack would outnumber.
#[inline(always)]
fn add_double_attacks<V: Vector>(
    us: &Side<V>,
    them: &Side<V>,
    king_rays: Rays<V>,
    safe: Boards<V>,
    sink: &mut impl LaneSink,
) {
    let barely_held = !us.attacks_once | them.attacks_once & !us.attacks_twice & !us.attacks[Pawn];
    let weak = (us.all ^ us.pieces[King]) & barely_held;
    let at_weak = Rays::new(weak, us.all | them.all).hits();
    let (at_king, by_queen) = (king_rays.squares(), at_weak.merged());
    let greater = us.pieces[Rook] | us.pieces[Queen] | us.pieces[King];
    let queen_moves = them.attacks[Queen] & !them.all & !us.attacks_once;
    let slider_moves = them.rook_and_bishop_attacks() & safe;
    sink.add_for_sides(DOUBLE_ATTACKS.of_sizes([
        knight_hits(weak | greater).twice & them.attacks[Knight] & safe,
        (at_weak.twice & slider_moves).merged(),
        (at_weak.once & at_king & slider_moves).merged(),
        by_queen.twice & queen_moves,
        by_queen.once & at_king.merged() & queen_moves,
    ]));
}

#[inline(always)]
fn add_entry_squares<V: Vector>(us: &Side<V>, them: &Side<V>, sink: &mut impl LaneSink) {
    let holes = them.attacks[Pawn] & !us.attacks[Pawn].swept_up() & !them.all;
    let back_ranks = !them.all & !us.attacks_once & (Bitboard::rank(0) | Bitboard::rank(1));
    sink.add_for_sides(ENTRY_SQUARES.of_sizes([
        holes & them.attacks[Knight] & (!Bitboard::UPPER_HALF | Bitboard::rank(4)),
        back_ranks & them.attacks[Rook],
        back_ranks & them.attacks[Queen],
    ]));
}
