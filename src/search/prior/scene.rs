//! What a quiet move does, told in a few bytes. The weights depend on every bit here, so a change
//! needs them trained again.

use super::atlas::Atlas;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Move, Piece, Position, Square, attacks};
use crate::eval::nnue::{Army, Men};

pub const CUES: usize = 9;

pub type Cues = [u8; CUES];

/// What all the quiet moves of a position have in common.
pub struct Scene<'a> {
    position: &'a Position,
    us: Army,
    them: Army,
    /// Who attacks and who defends each square.
    control: Atlas,
    /// What a piece could do by landing on each square, and by leaving it.
    arrivals: Atlas,
    departures: Atlas,
    /// By kind of piece: where it would be lost for less than its worth.
    unsafe_for: [Bitboard; 6],
    /// By kind of piece: the unattacked squares from which it would give check.
    checks_for: [Bitboard; 6],
    endangered: Bitboard,
    /// 0 to 3: what is endangered, from nothing to a rook or more.
    peril: u8,
    /// 0 to 3: how many officers are left.
    phase: u8,
    /// Turns the board so that our king is on the lower left.
    flip: u8,
    /// The kinds of enemy that a move can threaten. The first is empty, to leave its bit free.
    targets: [Bitboard; 8],
}

/// Bit `n` says whether `squares` meets the `n`th set.
#[inline(always)]
fn met<const N: usize>(squares: Bitboard, sets: &[Bitboard; N]) -> u8 {
    (0..N).fold(0, |bits, n| bits | u8::from((squares & sets[n]).any()) << n)
}

#[inline(always)]
fn count(squares: Bitboard, most: u8) -> u8 {
    (squares.len() as u8).min(most)
}

impl<'a> Scene<'a> {
    /// `recent` is the opponent's last move, and ours before it.
    #[inline(always)]
    pub fn new(position: &'a Position, recent: [Option<Move>; 2]) -> Self {
        let color = position.side_to_move();
        let men = Men::new(position);
        let (us, them) = (men.muster(color, &mut ()), men.muster(!color, &mut ()));
        let by_minors = them.attacks[Knight] | them.attacks[Bishop];
        let bad_for_rooks = them.attacks[Pawn] | by_minors;
        let hanging = them.attacks_once & !us.attacks_once;
        let endangered = us.all & hanging
            | us.officers() & them.attacks[Pawn]
            | (us.men[Rook] | us.men[Queen]) & by_minors
            | us.men[Queen] & them.attacks[Rook];
        let heavy = us.men[Rook] | us.men[Queen];
        let peril = [us.all, us.officers(), heavy].map(|men| u8::from((men & endangered).any()));

        // An officer's own attack on its target is no defence of it.
        let unguarded = them.attacks_once & !us.attacks_twice;
        let outnumbered = unguarded | them.attacks_twice & !us.attacks[Pawn];
        let [theirs, ours] = recent.map(|mv| {
            mv.map_or([Bitboard::EMPTY; 2], |mv| [mv.from().bitboard(), mv.to().bitboard()])
        });
        let intruders_reach = recent[0]
            .and_then(|mv| {
                Some(attacks::of(position.piece_on(mv.to())?, mv.to(), position.occupied()))
            })
            .unwrap_or_default();
        let free_path = !(them.men[Pawn] | them.attacks[Pawn]).swept(!color);
        let their_passers = them.men[Pawn] & !(us.men[Pawn] | us.attacks[Pawn]).swept(color);
        let loose = them.all & (!them.attacks_once | us.attacks_once & !them.attacks_twice);
        let king = position.king(color);
        Self {
            position,
            control: Atlas::new([
                them.attacks[Pawn],
                by_minors,
                them.attacks[Rook],
                them.attacks_once,
                them.attacks_twice,
                us.attacks[Pawn],
                us.attacks_once,
                us.attacks_twice,
            ]),
            arrivals: Atlas::new([
                lines_of_attack(position, endangered),
                theirs[0],
                ours[0],
                intruders_reach,
                free_path,
                their_passers.swept(!color),
                !us.men[Pawn].files(),
                !them.attacks[Pawn].swept(!color),
            ]),
            departures: Atlas::new([
                endangered,
                sole_guards(position, us.all & them.attacks_once & !us.attacks_twice & !hanging),
                ours[1],
                intruders_reach,
                screens(position, &them),
                screens(position, &us),
                !us.men[Pawn].files(),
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
            peril: peril.into_iter().sum(),
            phase: count(us.officers() | them.officers(), 11) / 3,
            flip: (56 * color.index() as u8) | (7 * u8::from(king.file() >= 4)),
            targets: [
                Bitboard::EMPTY,
                them.men[King],
                them.men[Queen],
                them.men[Rook],
                them.men[Knight] | them.men[Bishop],
                loose & them.officers(),
                loose & them.men[Pawn],
                theirs[1],
            ],
            us,
            them,
        }
    }

    /// The cues of the quiet moves of the piece on `from`, by their target.
    #[inline(always)]
    pub fn cues_from(&self, piece: Piece, from: Square) -> impl Fn(Square) -> Cues {
        let Self { position, us, them, .. } = self;
        let (kind, others) = (piece.kind(), !from.bitboard());
        let place = |square: Square| (square.index() as u8 ^ self.flip) | self.phase << 6;
        let departure = self.departures.at(from);
        let unreached = !us.attacks[kind];
        let wards = [
            self.endangered & others,
            us.all & them.attacks_once & others,
            us.attacks[King] & them.attacks_once & unreached,
            self.checks_for[kind.index()] & unreached,
        ];
        #[inline(always)]
        move |to| {
            let reach = attacks::of(piece, to, position.occupied() & others);
            let fresh = reach & unreached;
            let safety = u8::from(!self.unsafe_for[kind.index()].contains(to));
            let (arrival, warded) = (self.arrivals.at(to), met(reach, &wards));
            let threats = safety | met(fresh, &self.targets);
            let rescue = safety
                | (warded & 7) << 1
                | (arrival & 1) << 4
                | (departure & 1) << 5
                | self.peril << 6;
            let pressure = safety
                | (warded >> 3) << 1
                | count(fresh & them.attacks[King], 3) << 2
                | count(reach & !us.all & !them.attacks_once, 15) << 4;
            [
                place(from),
                place(to),
                self.control.at(from),
                self.control.at(to),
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

#[inline(always)]
fn sliders_bearing_on(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
    attacks::bishop(square, occupied) & position.diagonal_sliders()
        | attacks::rook(square, occupied) & position.straight_sliders()
}

/// The squares on which an enemy slider's attack on one of `victims` can be blocked.
#[inline(always)]
fn lines_of_attack(position: &Position, victims: Bitboard) -> Bitboard {
    let mut lines = Bitboard::EMPTY;
    for victim in victims {
        for slider in sliders_bearing_on(position, victim, position.occupied()) & position.theirs()
        {
            lines |= attacks::between(victim, slider);
        }
    }
    lines
}

/// Our pieces that defend one of `wards`.
#[inline(always)]
fn sole_guards(position: &Position, wards: Bitboard) -> Bitboard {
    let mut guards = Bitboard::EMPTY;
    for ward in wards {
        guards |= position.attackers(ward, position.occupied());
    }
    guards
}

/// Our pieces that alone stand between `army`'s king or queen and a slider of the other side.
#[inline(always)]
fn screens(position: &Position, army: &Army) -> Bitboard {
    let blockers = position.theirs();
    let mut screens = Bitboard::EMPTY;
    for target in army.men[King] | army.men[Queen] {
        let sliders = sliders_bearing_on(position, target, Bitboard::EMPTY) & !army.all;
        for slider in sliders {
            let between = attacks::between(target, slider) & position.occupied();
            if !between.has_several() {
                screens |= between & !blockers;
            }
        }
    }
    screens
}
