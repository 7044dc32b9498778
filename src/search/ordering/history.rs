//! The history tables: butterfly, continuation, pawn and capture history, and countermoves.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::move_correction::{CorrectionRows, MoveCorrections};
use crate::chess::{Color, Move, Piece, PieceKind, Position, Square};
use crate::search::node::Node;
use crate::search::played::Played;
use crate::search::stack::Stack;
use crate::sys;

const LIMIT: i32 = 1 << 14;
const PIECE_TARGETS: usize = Piece::COUNT * Square::COUNT;
const PAWN_STRUCTURE_BITS: u32 = 9;
/// One thread's worth.
pub const PAWN_HISTORY_ENTRIES: usize = PIECE_TARGETS << PAWN_STRUCTURE_BITS;
/// Continuation history looks at the moves this many plies back.
const CONTINUATION_DISTANCES: [usize; 3] = [1, 2, 4];

/// History gravity: adds `bonus`, less so the nearer the entry already is to `limit`.
pub fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    let (old, bonus) = (i32::from(*entry), bonus.clamp(-limit, limit));
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}

pub fn apply_shared_gravity(entry: &AtomicI16, bonus: i32, limit: i32) {
    let mut value = entry.load(Relaxed);
    apply_gravity(&mut value, bonus, limit);
    entry.store(value, Relaxed);
}

type Butterfly = [i16; Square::COUNT * Square::COUNT * 2 * 4];
type Row = [i16; PIECE_TARGETS];
pub type PawnRow = [AtomicI16; PIECE_TARGETS];

/// The row for a null move or no move. It stays zero.
const NO_CONTINUATION: usize = 2 * PIECE_TARGETS;

/// The tables that each thread has to itself.
#[derive(Zeroable)]
pub struct OwnHistories {
    /// Quiet moves by origin, target, side and threats.
    butterfly: Butterfly,
    /// Quiet moves by an earlier move of the line.
    continuation: [Row; NO_CONTINUATION + 1],
    /// Noisy moves by victim, and by whether the target is defended.
    capture: [[[i16; 2]; PieceKind::ALL.len()]; PIECE_TARGETS],
    /// The bits of the quiet move that last refuted each move.
    countermove: [u16; PIECE_TARGETS],
    pub move_corrections: MoveCorrections,
}

pub struct Histories<'a> {
    pub own: &'a mut OwnHistories,
    /// Quiet moves by pawn structure, shared between threads. The length is a power of two.
    pub pawn: &'a [PawnRow],
}

/// The rows that apply to one node's quiet moves.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    continuations: [usize; CONTINUATION_DISTANCES.len()],
    pawn: usize,
}

impl HistoryContext {
    #[inline(always)]
    pub fn new(node: &Node, stack: &Stack, ply: usize) -> Self {
        // The compiler leaves `map` as a call here.
        let mut continuations = CONTINUATION_DISTANCES;
        for (row, distance) in continuations.iter_mut().zip(CONTINUATION_DISTANCES) {
            let played = stack.before(ply, distance).played;
            *row = played.map_or(NO_CONTINUATION, Played::continuation_row);
        }
        Self { continuations, pawn: node.contexts.pawns as usize }
    }
}

impl Histories<'_> {
    #[inline(always)]
    fn pawn_row(&self, context: &HistoryContext) -> &PawnRow {
        &self.pawn[context.pawn & (self.pawn.len() - 1)]
    }

    #[inline(always)]
    pub fn quiet_rows(&self, context: &HistoryContext) -> QuietRows<'_> {
        let [first, second, third] = context.continuations;
        let rows = &self.own.continuation;
        QuietRows {
            butterfly: &self.own.butterfly,
            pawn: self.pawn_row(context),
            continuations: [&rows[first], &rows[second], &rows[third]],
        }
    }

    #[inline(always)]
    pub fn correction_rows(&self, node: &Node) -> CorrectionRows<'_> {
        self.own.move_corrections.rows(node)
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, played: Played) -> i32 {
        let (victim, defended) = capture_case(position, played);
        self.own.capture[played.piece_target()][victim][defended].into()
    }

    /// The history score used by pruning and LMR.
    #[inline(always)]
    pub fn of_move(&self, position: &Position, context: &HistoryContext, played: Played) -> i32 {
        if played.mv.is_noisy() {
            self.capture(position, played)
        } else {
            let rows = self.quiet_rows(context);
            rows.butterfly(played) + rows.continuations(played).iter().sum::<i32>()
        }
    }

    pub fn countermove(&self, previous: Played) -> Option<Move> {
        Move::from_bits(self.own.countermove[previous.piece_target()])
    }

    pub fn set_countermove(&mut self, previous: Played, reply: Move) {
        self.own.countermove[previous.piece_target()] = reply.bits();
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, played: Played, bonus: i32) {
        apply_gravity(&mut self.own.butterfly[played.butterfly()], bonus, LIMIT);
    }

    pub fn update_quiet(&mut self, context: &HistoryContext, played: Played, bonus: i32) {
        self.update_butterfly(played, bonus);
        apply_shared_gravity(&self.pawn_row(context)[played.piece_target()], bonus, LIMIT);
        for row in context.continuations.into_iter().filter(|&row| row != NO_CONTINUATION) {
            apply_gravity(&mut self.own.continuation[row][played.piece_target()], bonus, LIMIT);
        }
    }

    pub fn update_noisy(&mut self, position: &Position, played: Played, bonus: i32) {
        let (victim, defended) = capture_case(position, played);
        apply_gravity(&mut self.own.capture[played.piece_target()][victim][defended], bonus, LIMIT);
    }
}

/// The rows of a `HistoryContext`, looked up once for all its moves.
#[derive(Clone, Copy)]
pub struct QuietRows<'a> {
    butterfly: &'a Butterfly,
    pawn: &'a PawnRow,
    continuations: [&'a Row; CONTINUATION_DISTANCES.len()],
}

impl QuietRows<'_> {
    /// There are too many rows for them to stay in the cache.
    #[inline(always)]
    pub fn prefetch(self, side: Color) {
        prefetch_row(self.pawn, side);
        for row in self.continuations {
            prefetch_row(row, side);
        }
    }

    #[inline(always)]
    pub fn butterfly(self, played: Played) -> i32 {
        self.butterfly[played.butterfly()].into()
    }

    /// One score for each of `CONTINUATION_DISTANCES`.
    #[inline(always)]
    pub fn continuations(self, played: Played) -> [i32; 3] {
        let ([first, second, third], index) = (self.continuations, played.piece_target());
        [first[index].into(), second[index].into(), third[index].into()]
    }

    #[inline(always)]
    pub fn pawn(self, played: Played) -> i32 {
        self.pawn[played.piece_target()].load(Relaxed).into()
    }
}

#[inline(always)]
fn prefetch_row<T>(row: &[T; PIECE_TARGETS], side: Color) {
    for kind in PieceKind::ALL {
        let targets = &row[Piece::new(side, kind).index() * Square::COUNT..];
        sys::prefetch(&targets[0]);
        sys::prefetch(&targets[Square::COUNT / 2]);
    }
}

/// A promotion that takes nothing uses the king's place, which no victim needs.
fn capture_case(position: &Position, played: Played) -> (usize, usize) {
    let victim = position.victim(played.mv).unwrap_or(PieceKind::King);
    (victim.index(), usize::from(played.goes_to_attacked_square()))
}
