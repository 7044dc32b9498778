//! Which moves have been good lately, remembered under several contexts.

use bytemuck::Zeroable;

use super::stack::Stack;
use crate::chess::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::memory;

const LIMIT: i32 = 1 << 14;
const PIECE_TARGETS: usize = Piece::COUNT * Square::COUNT;
const PAWN_STRUCTURE_BITS: u32 = 9;
/// A quiet move is judged as a sequel to the moves this many plies back.
const CONTINUATION_DISTANCES: [usize; 3] = [1, 2, 4];

/// Moves `counter` by `bonus`, less so the nearer it already is to `limit` in that direction.
pub fn nudge(counter: &mut i16, bonus: i32, limit: i32) {
    let (old, bonus) = (i32::from(*counter), bonus.clamp(-limit, limit));
    *counter = (old + bonus - old * bonus.abs() / limit) as i16;
}

/// Hashes two sets of squares to an index of `bits` bits.
pub fn hash_pair(first: Bitboard, second: Bitboard, bits: u32) -> usize {
    let product =
        u128::from(first.0 ^ 0xa409_3822_299f_31d1) * u128::from(second.0 ^ 0x082e_fa98_ec4e_6c89);
    let folded = (product >> 64) as u64 ^ product as u64;
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}

pub fn pawn_structure(position: &Position, bits: u32) -> usize {
    let pawns = |color| position.pieces(color, PieceKind::Pawn);
    hash_pair(pawns(Color::White), pawns(Color::Black), bits)
}

/// A move with what the tables need to know of the position that it was made in.
#[derive(Clone, Copy)]
pub struct Played {
    pub mv: Move,
    piece: Piece,
    /// Whether it leaves an attacked square, and whether it goes to one.
    threat_case: u8,
}

impl Played {
    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        Self::by(position.mover(mv), position, mv)
    }

    #[inline(always)]
    pub fn by(piece: Piece, position: &Position, mv: Move) -> Self {
        let attacked = |square| u8::from(position.threats().contains(square));
        Self { mv, piece, threat_case: attacked(mv.from()) * 2 + attacked(mv.to()) }
    }

    pub fn piece_target(self) -> usize {
        self.piece.index() * Square::COUNT + self.mv.to().index()
    }

    fn butterfly(self) -> usize {
        let case = self.piece.color().index() * 4 + usize::from(self.threat_case % 4);
        (case * Square::COUNT + self.mv.from().index()) * Square::COUNT + self.mv.to().index()
    }

    fn continuation_row(self) -> usize {
        self.piece_target() * 2 + usize::from(self.mv.is_noisy())
    }
}

type Row = [i16; PIECE_TARGETS];

/// Stands for a move that there was not. It stays zero.
const NO_CONTINUATION: usize = 2 * PIECE_TARGETS;

#[derive(Zeroable)]
pub struct Histories {
    /// Quiet moves by origin, target, side and threats.
    butterfly: [i16; Square::COUNT * Square::COUNT * 2 * 4],
    /// Quiet moves by an earlier move of the line.
    continuation: [Row; NO_CONTINUATION + 1],
    /// Quiet moves by pawn structure.
    pawn: [Row; 1 << PAWN_STRUCTURE_BITS],
    /// Noisy moves by victim, and by whether the target is defended.
    capture: [[[i16; 2]; PieceKind::ALL.len()]; PIECE_TARGETS],
    /// The bits of the quiet move that last refuted each move.
    countermove: [u16; PIECE_TARGETS],
}

/// The rows that apply to one node's quiet moves.
#[derive(Clone, Copy)]
pub struct Context {
    continuations: [usize; CONTINUATION_DISTANCES.len()],
    pawn: usize,
}

impl Context {
    #[inline(always)]
    pub fn new(position: &Position, stack: &Stack, ply: usize) -> Self {
        // The compiler leaves `map` as a call here.
        let mut continuations = CONTINUATION_DISTANCES;
        for (row, distance) in continuations.iter_mut().zip(CONTINUATION_DISTANCES) {
            let played = stack.before(ply, distance).played;
            *row = played.map_or(NO_CONTINUATION, Played::continuation_row);
        }
        Self { continuations, pawn: pawn_structure(position, PAWN_STRUCTURE_BITS) }
    }
}

impl Histories {
    /// Starts loading what a side's quiet moves will look up. The rows are too many to stay in the cache.
    #[inline(always)]
    pub fn prefetch(&self, context: &Context, side: Color) {
        let [first, second, third] = context.continuations;
        let Self { continuation, pawn, .. } = self;
        for row in
            [&pawn[context.pawn], &continuation[first], &continuation[second], &continuation[third]]
        {
            for kind in PieceKind::ALL {
                let targets = &row[Piece::new(side, kind).index() * Square::COUNT..];
                memory::prefetch(&targets[0]);
                memory::prefetch(&targets[Square::COUNT / 2]);
            }
        }
    }

    #[inline(always)]
    pub fn butterfly(&self, played: Played) -> i32 {
        self.butterfly[played.butterfly()].into()
    }

    /// As a sequel to each of the earlier moves.
    #[inline(always)]
    pub fn continuations(&self, context: &Context, played: Played) -> [i32; 3] {
        let of_row = |row: usize| i32::from(self.continuation[row][played.piece_target()]);
        let [first, second, third] = context.continuations;
        [of_row(first), of_row(second), of_row(third)]
    }

    #[inline(always)]
    pub fn pawn(&self, context: &Context, played: Played) -> i32 {
        self.pawn[context.pawn][played.piece_target()].into()
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, played: Played) -> i32 {
        let (victim, defended) = capture_case(position, played);
        self.capture[played.piece_target()][victim][defended].into()
    }

    /// A move's record, on which pruning and reductions lean.
    #[inline(always)]
    pub fn of_move(&self, position: &Position, context: &Context, played: Played) -> i32 {
        if played.mv.is_noisy() {
            self.capture(position, played)
        } else {
            self.butterfly(played) + self.continuations(context, played).iter().sum::<i32>()
        }
    }

    pub fn countermove(&self, previous: Played) -> Option<Move> {
        Move::from_bits(self.countermove[previous.piece_target()])
    }

    pub fn set_countermove(&mut self, previous: Played, reply: Move) {
        self.countermove[previous.piece_target()] = reply.bits();
    }

    #[inline(always)]
    pub fn reward_butterfly(&mut self, played: Played, bonus: i32) {
        nudge(&mut self.butterfly[played.butterfly()], bonus, LIMIT);
    }

    pub fn reward_quiet(&mut self, context: &Context, played: Played, bonus: i32) {
        self.reward_butterfly(played, bonus);
        nudge(&mut self.pawn[context.pawn][played.piece_target()], bonus, LIMIT);
        for row in context.continuations.into_iter().filter(|&row| row != NO_CONTINUATION) {
            nudge(&mut self.continuation[row][played.piece_target()], bonus, LIMIT);
        }
    }

    pub fn reward_noisy(&mut self, position: &Position, played: Played, bonus: i32) {
        let (victim, defended) = capture_case(position, played);
        nudge(&mut self.capture[played.piece_target()][victim][defended], bonus, LIMIT);
    }
}

/// A promotion that takes nothing uses the king's place, which no victim needs.
fn capture_case(position: &Position, played: Played) -> (usize, usize) {
    let victim = position.victim(played.mv).unwrap_or(PieceKind::King);
    (victim.index(), usize::from(played.threat_case % 2))
}
