//! The heuristics that stay out of play: relative history, last best reply and the learned orderer.

use std::cell::Cell;

use super::learned::{Board, Orderer, UNITS_PER_NAT};
use super::{Ordering, Part};
use crate::chess::{Move, Position};

// On the scale of the search's history scores.
const RELATIVE_HISTORY_WEIGHT: u64 = 16_384;
const LAST_REPLY_BONUS: i32 = 16_384;
const LEARNED_PER_NAT: i32 = 4_096;

/// Failures that every move starts with, so that one lucky cutoff does not make it the favourite.
const ASSUMED_FAILURES: u64 = 4;
const REPLY_BITS: u32 = 16;
/// Every origin and target, for each side.
pub const ROUTES: usize = 2 * 64 * 64;

pub fn route(position: &Position, mv: Move) -> usize {
    (position.side_to_move().index() * 64 + mv.from().index()) * 64 + mv.to().index()
}

/// The last two moves.
#[derive(Clone, Copy, Default)]
pub struct Recent(u32);

impl Recent {
    pub fn then(self, mv: Option<Move>) -> Self {
        Self(self.0 << 16 | u32::from(mv.map_or(0, Move::bits)))
    }

    pub fn last(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }

    fn slot(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9) >> (32 - REPLY_BITS)) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    tries: u64,
    cutoffs: u64,
}

pub struct Extras {
    relative_history: Option<Vec<Record>>,
    replies: Option<Vec<Option<Move>>>,
    orderer: Option<&'static Orderer>,
    /// The orderer's view of the position whose moves were scored last, by its key.
    board: Cell<Option<(u64, Board)>>,
}

impl Extras {
    pub fn new(ordering: Ordering) -> Self {
        Self {
            relative_history: ordering
                .has(Part::RelativeHistory)
                .then(|| vec![Record::default(); ROUTES]),
            replies: ordering.has(Part::LastReply).then(|| vec![None; 1 << REPLY_BITS]),
            orderer: ordering.has(Part::Learned).then(Orderer::embedded),
            board: Cell::new(None),
        }
    }

    pub fn bonus(&self, position: &Position, recent: Recent, mv: Move) -> i32 {
        self.cutoff_rate(position, mv)
            + LAST_REPLY_BONUS * i32::from(self.is_last_reply(recent, mv))
            + self.learned_score(position, mv)
    }

    /// Relative history: cutoffs count against the times that a move was tried.
    fn cutoff_rate(&self, position: &Position, mv: Move) -> i32 {
        let Some(records) = self.relative_history.as_ref().filter(|_| mv.is_quiet()) else {
            return 0;
        };
        let Record { tries, cutoffs } = records[route(position, mv)];
        (RELATIVE_HISTORY_WEIGHT * cutoffs / (tries + ASSUMED_FAILURES)) as i32
    }

    /// Whether `mv` refuted the same two moves the last time, and has not failed since.
    pub fn is_last_reply(&self, recent: Recent, mv: Move) -> bool {
        self.replies.as_ref().is_some_and(|replies| replies[recent.slot()] == Some(mv))
    }

    fn learned_score(&self, position: &Position, mv: Move) -> i32 {
        let Some(orderer) = self.orderer else { return 0 };
        let board = match self.board.get() {
            Some((key, board)) if key == position.key() => board,
            _ => orderer.board(position),
        };
        self.board.set(Some((position.key(), board)));
        orderer.score(&board, position, mv) * LEARNED_PER_NAT / UNITS_PER_NAT
    }

    /// A try counts as a failure unless `note_cutoff` follows.
    pub fn note_try(&mut self, position: &Position, recent: Recent, mv: Move) {
        if let Some(records) = self.relative_history.as_mut().filter(|_| mv.is_quiet()) {
            records[route(position, mv)].tries += 1;
        }
        if let Some(replies) = &mut self.replies {
            replies[recent.slot()].take_if(|&mut reply| reply == mv);
        }
    }

    pub fn note_cutoff(&mut self, position: &Position, recent: Recent, mv: Move) {
        if let Some(records) = self.relative_history.as_mut().filter(|_| mv.is_quiet()) {
            records[route(position, mv)].cutoffs += 1;
        }
        if let Some(replies) = self.replies.as_mut().filter(|_| mv.is_quiet()) {
            replies[recent.slot()] = Some(mv);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_remembered_for_its_two_moves_until_it_fails() {
        let position = Position::start();
        let moves = position.legal_moves();
        let after = |first: usize| Recent::default().then(Some(moves[first])).then(Some(moves[2]));
        let mut extras = Extras::new("last-reply".parse().unwrap());
        extras.note_cutoff(&position, after(0), moves[3]);
        assert!(extras.bonus(&position, after(0), moves[3]) > 0);
        assert_eq!(extras.bonus(&position, after(1), moves[3]), 0);
        extras.note_try(&position, after(0), moves[3]);
        assert_eq!(extras.bonus(&position, after(0), moves[3]), 0);
    }

    #[test]
    fn relative_history_prefers_a_better_rate_to_more_cutoffs() {
        let (position, recent) = (Position::start(), Recent::default());
        let moves = position.legal_moves();
        let mut extras = Extras::new("relative-history".parse().unwrap());
        for (mv, tries, cutoffs) in [(moves[0], 100, 20), (moves[1], 10, 9)] {
            (0..tries).for_each(|_| extras.note_try(&position, recent, mv));
            (0..cutoffs).for_each(|_| extras.note_cutoff(&position, recent, mv));
        }
        let bonus = |mv| extras.bonus(&position, recent, mv);
        assert!(bonus(moves[1]) > bonus(moves[0]));
    }
}
