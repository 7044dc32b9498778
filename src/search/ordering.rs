//! How promising a move looks before it is searched.

use super::Observer;
use super::history::{Context, Histories, Played};
use super::worker::Searcher;
use crate::chess::{Bitboard, Move, PieceKind, Position, attacks};
use crate::params;

/// The parts of move ordering. Play uses them all; an observer can switch each off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// The table's move, or at the root the last iteration's.
    HashMove,
    /// The most valuable victim first, then the least valuable attacker.
    MvvLva,
    /// Captures that lose material go after the quiet moves.
    Exchange,
    CaptureHistory,
    Killers,
    Countermove,
    /// Quiet moves' records by origin and target, and by pawn structure.
    History,
    Continuation,
    /// Safe checks and escapes go early, and moves into danger late.
    Threats,
}

/// What one node knows that bears on the order of its moves.
pub struct Adviser<'a, O> {
    pub position: &'a Position,
    pub histories: &'a Histories,
    pub context: &'a Context,
    pub observer: &'a O,
}

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn adviser<'a>(
        &'a self,
        position: &'a Position,
        context: &'a Context,
    ) -> Adviser<'a, O> {
        Adviser { position, histories: self.histories, context, observer: self.observer }
    }
}

impl<O: Observer> Adviser<'_, O> {
    #[inline(always)]
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        self.observer.uses(heuristic)
    }

    #[inline(always)]
    fn with(&self, heuristic: Heuristic, score: i32) -> i32 {
        if self.uses(heuristic) { score } else { 0 }
    }

    #[inline(always)]
    fn capture_record(&self, mv: Move) -> i32 {
        let played = Played::new(self.position, mv);
        self.with(Heuristic::CaptureHistory, self.histories.capture(self.position, played))
    }

    /// Whether a noisy move gains `least_gain` in an exchange or, without one, deserves an early
    /// try: a capture with a good record may lose a little.
    #[inline(always)]
    pub fn is_sound(&self, mv: Move, least_gain: Option<i32>) -> bool {
        let threshold = match least_gain {
            Some(gain) => gain,
            None if !self.uses(Heuristic::Exchange) => return true,
            None => {
                -self.capture_record(mv) / params::noisy_exchange_history_divisor()
                    - params::quiesce_exchange_loss()
            }
        };
        mv.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && self.position.exchange_gains(mv, threshold)
    }

    #[inline(always)]
    pub fn noisy_scorer(&self) -> impl Fn(Move) -> i32 {
        move |mv| {
            let victim = self.position.material_gain(mv) * params::order_victim_weight();
            let attacker = self.position.mover(mv).kind().index() as i32;
            self.with(Heuristic::MvvLva, victim - attacker)
                + self.capture_record(mv)
                + self.observer.ordering_bonus(self.position, mv)
        }
    }

    #[inline(always)]
    pub fn quiet_scorer(&self, countermove: Option<Move>) -> impl Fn(Move) -> i32 {
        let Self { position, histories, context, observer } = *self;
        let (checks, dangers) = (checking_squares(position), danger_squares(position));
        #[inline(always)]
        move |mv| {
            let played = Played::new(position, mv);
            let kind = position.mover(mv).kind().index();
            let in_danger = |square| i32::from(dangers[kind].contains(square));
            let threats = params::order_check_bonus() * i32::from(checks[kind].contains(mv.to()))
                + params::order_threat_bonus() * (in_danger(mv.from()) - in_danger(mv.to()));
            let is_countermove = i32::from(Some(mv) == countermove);
            self.with(
                Heuristic::History,
                histories.butterfly(played) + histories.pawn(context, played),
            ) + self.with(Heuristic::Continuation, histories.continuation(context, played))
                + self.with(
                    Heuristic::Countermove,
                    params::order_countermove_bonus() * is_countermove,
                )
                + self.with(Heuristic::Threats, threats)
                + observer.ordering_bonus(position, mv)
        }
    }
}

/// By kind of piece: the unattacked squares from which it would give check.
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.occupied());
    let safe = !position.threats();
    let (pawn, knight) = (attacks::pawn(them, king) & safe, attacks::knight(king) & safe);
    let (bishop, rook) =
        (attacks::bishop(king, occupied) & safe, attacks::rook(king, occupied) & safe);
    [pawn, knight, bishop, rook, bishop | rook, Bitboard::EMPTY]
}

/// By kind of piece: squares where it would probably be lost for less than its worth.
fn danger_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let by_pawns = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
    let mut by_minors = by_pawns;
    for from in position.pieces(them, PieceKind::Knight) {
        by_minors |= attacks::knight(from);
    }
    for from in position.pieces(them, PieceKind::Bishop) {
        by_minors |= attacks::bishop(from, position.occupied());
    }
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, position.threats(), Bitboard::EMPTY]
}
