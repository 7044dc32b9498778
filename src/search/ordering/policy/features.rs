//! The policy's features of a quiet move, a byte each. The weights depend on every bit here, so a
//! change needs them trained again.

use super::by_square::BySquare;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{AttackMaps, Bitboard, Move, Piece, PieceSets, Position, Square, attacks};
use crate::eval::nnue::Simd;

pub const MOVE_FEATURES: usize = 9;

pub type MoveFeatures = [u8; MOVE_FEATURES];

/// What all the quiet moves of a position have in common.
pub struct PolicyContext<'a> {
    position: &'a Position,
    us: AttackMaps,
    them: AttackMaps,
    /// Who attacks and who defends each square.
    control: BySquare,
    /// What a piece could do by landing on each square, and by leaving it.
    arrivals: BySquare,
    departures: BySquare,
    /// By kind of piece: where it would be lost for less than its worth.
    unsafe_for: [Bitboard; 6],
    /// By kind of piece: the unattacked squares from which it would give check.
    checks_for: [Bitboard; 6],
    endangered: Bitboard,
    /// 0 to 3: what is endangered, from nothing to a rook or more.
    danger_level: u8,
    /// 0 to 3: how many non-pawn pieces are left.
    phase: u8,
    /// Turns the board so that our king is on the lower left.
    flip: u8,
    /// The kinds of enemy that a move can threaten. The first is empty, to leave its bit free.
    targets: [Bitboard; 8],
}

#[inline(always)]
fn count(squares: Bitboard, most: u8) -> u8 {
    (squares.len() as u8).min(most)
}

impl<'a> PolicyContext<'a> {
    /// `recent` is the opponent's last move, and ours before it.
    #[inline(always)]
    pub fn new(position: &'a Position, recent: [Option<Move>; 2]) -> Self {
        let color = position.side_to_move();
        let pieces = PieceSets::new(position);
        let (us, them) = (AttackMaps::new(&pieces, color), AttackMaps::new(&pieces, !color));
        let by_minors = them.attacks[Knight] | them.attacks[Bishop];
        let bad_for_rooks = them.attacks[Pawn] | by_minors;
        let hanging = them.attacks_once & !us.attacks_once;
        let endangered = us.all & hanging
            | us.non_pawn_pieces() & them.attacks[Pawn]
            | (us.pieces[Rook] | us.pieces[Queen]) & by_minors
            | us.pieces[Queen] & them.attacks[Rook];
        let heavy = us.pieces[Rook] | us.pieces[Queen];
        let danger_level = [us.all, us.non_pawn_pieces(), heavy]
            .map(|pieces| u8::from((pieces & endangered).any()));

        // A piece's own attack on its target is no defence of it.
        let unguarded = them.attacks_once & !us.attacks_twice;
        let outnumbered = unguarded | them.attacks_twice & !us.attacks[Pawn];
        let [theirs, ours] = recent.map(|mv| {
            mv.map_or([Bitboard::EMPTY; 2], |mv| [mv.from().bitboard(), mv.to().bitboard()])
        });
        let mut last_movers_attacks = Bitboard::EMPTY;
        if let Some(mv) = recent[0]
            && let Some(piece) = position.piece_on(mv.to())
        {
            last_movers_attacks = attacks::of(piece, mv.to(), position.occupied());
        }
        let free_path = !(them.pieces[Pawn] | them.attacks[Pawn]).swept(!color);
        let their_passers = them.pieces[Pawn] & !(us.pieces[Pawn] | us.attacks[Pawn]).swept(color);
        let loose = them.all & (!them.attacks_once | us.attacks_once & !them.attacks_twice);
        let king = position.king(color);
        Self {
            position,
            control: BySquare::new([
                them.attacks[Pawn],
                by_minors,
                them.attacks[Rook],
                them.attacks_once,
                them.attacks_twice,
                us.attacks[Pawn],
                us.attacks_once,
                us.attacks_twice,
            ]),
            arrivals: BySquare::new([
                lines_of_attack(position, endangered),
                theirs[0],
                ours[0],
                last_movers_attacks,
                free_path,
                their_passers.swept(!color),
                !us.pieces[Pawn].files(),
                !them.attacks[Pawn].swept(!color),
            ]),
            departures: BySquare::new([
                endangered,
                defenders_of(position, us.all & them.attacks_once & !us.attacks_twice & !hanging),
                ours[1],
                last_movers_attacks,
                blockers_for(position, &them),
                blockers_for(position, &us),
                !us.pieces[Pawn].files(),
                us.attacks[King],
            ]),
            unsafe_for: [
                hanging,
                unguarded | them.attacks[Pawn],
                unguarded | them.attacks[Pawn],
                outnumbered | bad_for_rooks,
                outnumbered | bad_for_rooks | them.attacks[Rook],
                Bitboard::EMPTY,
            ],
            checks_for: checking_squares(position, !them.attacks_once & !us.all),
            endangered,
            danger_level: danger_level.into_iter().sum(),
            phase: count(us.non_pawn_pieces() | them.non_pawn_pieces(), 11) / 3,
            flip: (56 * color.index() as u8) | (7 * u8::from(king.file() >= 4)),
            targets: [
                Bitboard::EMPTY,
                them.pieces[King],
                them.pieces[Queen],
                them.pieces[Rook],
                them.pieces[Knight] | them.pieces[Bishop],
                loose & them.non_pawn_pieces(),
                loose & them.pieces[Pawn],
                theirs[1],
            ],
            us,
            them,
        }
    }

    /// The features of the quiet moves of the piece on `from`, by their target.
    #[inline(always)]
    pub fn features_from(
        &self,
        simd: impl Simd,
        piece: Piece,
        from: Square,
    ) -> impl Fn(Square) -> MoveFeatures {
        let Self { position, us, them, .. } = self;
        let (kind, others) = (piece.kind(), !from.bitboard());
        let place = |square: Square| (square.index() as u8 ^ self.flip) | self.phase << 6;
        let origin_control = self.control.of(from);
        let departure = self.departures.of(from);
        let (occupied, unsafe_squares) =
            (position.occupied() & others, self.unsafe_for[kind.index()]);
        let unreached = !us.attacks[kind];
        let mut to_cover = [Bitboard::EMPTY; 8];
        to_cover[..4].copy_from_slice(&[
            self.endangered & others,
            us.all & them.attacks_once & others,
            us.attacks[King] & them.attacks_once & unreached,
            self.checks_for[kind.index()] & unreached,
        ]);
        #[inline(always)]
        move |to| {
            let reach = attacks::of(piece, to, occupied);
            let fresh = reach & unreached;
            let safety = u8::from(!unsafe_squares.contains(to));
            let arrival = self.arrivals.of(to);
            let covered = simd.intersects(reach, &to_cover);
            let threats = safety | simd.intersects(fresh, &self.targets);
            let rescue = safety
                | (covered & 7) << 1
                | (arrival & 1) << 4
                | (departure & 1) << 5
                | self.danger_level << 6;
            let pressure = safety
                | (covered >> 3) << 1
                | count(fresh & them.attacks[King], 3) << 2
                | count(reach & !us.all & !them.attacks_once, 15) << 4;
            [
                place(from),
                place(to),
                origin_control,
                self.control.of(to),
                departure,
                arrival,
                threats,
                rescue,
                pressure,
            ]
        }
    }
}

#[inline(always)]
fn checking_squares(position: &Position, among: Bitboard) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.occupied());
    let (pawn, knight) = (attacks::pawn(them, king) & among, attacks::knight(king) & among);
    let (bishop, rook) =
        (attacks::bishop(king, occupied) & among, attacks::rook(king, occupied) & among);
    [pawn, knight, bishop, rook, bishop | rook, Bitboard::EMPTY]
}

/// The squares on which an enemy slider's attack on one of `victims` can be blocked.
#[inline(always)]
fn lines_of_attack(position: &Position, victims: Bitboard) -> Bitboard {
    let mut lines = Bitboard::EMPTY;
    for victim in victims {
        for slider in position.sliding_attackers(victim, position.occupied()) & position.theirs() {
            lines |= attacks::between(victim, slider);
        }
    }
    lines
}

/// Our pieces that defend one of `protected`.
#[inline(always)]
fn defenders_of(position: &Position, protected: Bitboard) -> Bitboard {
    let mut guards = Bitboard::EMPTY;
    for square in protected {
        guards |= position.attackers(square, position.occupied());
    }
    guards
}

/// Our pieces that alone stand between `side`'s king or queen and a slider of the other side.
#[inline(always)]
fn blockers_for(position: &Position, side: &AttackMaps) -> Bitboard {
    let mut blockers = Bitboard::EMPTY;
    for target in side.pieces[King] | side.pieces[Queen] {
        let sliders = position.sliders_in_line_with(target) & !side.all;
        for slider in sliders {
            let between = attacks::between(target, slider) & position.occupied();
            if !between.has_several() {
                blockers |= between & !position.theirs();
            }
        }
    }
    blockers
}
