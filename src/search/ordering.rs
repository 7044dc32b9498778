//! How promising a move looks before it is searched.

use super::Observer;
use super::history::{Context, Histories, Played};
use super::node::Node;
use super::prior::{NAT, PRIOR, RECORD_UNIT, Records, Scene, setting};
use super::stack::Stack;
use super::worker::Searcher;
use crate::chess::{Move, MoveKind, PieceKind, Position};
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
    /// What a quiet move attacks, defends and risks, as the prior weighs it.
    Threats,
}

/// What one node knows that bears on the order of its moves.
pub struct Adviser<'a, O> {
    pub position: &'a Position,
    node: &'a Node<'a>,
    stack: &'a Stack,
    histories: &'a Histories,
    context: &'a Context,
    observer: &'a O,
}

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn adviser<'a>(&'a self, node: &'a Node, context: &'a Context) -> Adviser<'a, O> {
        let Self { stack, histories, observer, .. } = self;
        Adviser { position: node.position, node, stack, histories, context, observer }
    }
}

impl<'a, O: Observer> Adviser<'a, O> {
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
    pub fn score_noisy(&self, mv: Move) -> i32 {
        let victim = self.position.material_gain(mv) * params::order_victim_weight();
        let attacker = self.position.mover(mv).kind().index() as i32;
        self.with(Heuristic::MvvLva, victim - attacker)
            + self.capture_record(mv)
            + self.observer.ordering_bonus(self.position, mv)
    }

    #[inline(always)]
    pub fn prefetch_records(&self) {
        self.histories.prefetch(self.context, self.position.side_to_move());
    }

    #[inline(always)]
    pub fn scene(&self) -> Scene<'a> {
        let earlier = |plies| self.stack.before(self.node.task.ply, plies).played.map(|it| it.mv);
        Scene::new(self.position, [earlier(1), earlier(2)])
    }

    #[inline(always)]
    pub fn records(&self, played: Played, is_countermove: bool) -> Records {
        let Self { histories, context, .. } = *self;
        let [first, second, third] = histories.continuations(context, played);
        [
            self.with(Heuristic::History, histories.butterfly(played)),
            self.with(Heuristic::History, histories.pawn(context, played)),
            self.with(Heuristic::Continuation, first),
            self.with(Heuristic::Continuation, second),
            self.with(Heuristic::Continuation, third),
            self.with(Heuristic::Countermove, RECORD_UNIT * i32::from(is_countermove)),
        ]
    }

    /// Gives `note` the log-odds that each quiet move beats alpha. Neighbours that move the same
    /// piece share part of the work.
    #[inline(always)]
    pub fn score_quiets(
        &self,
        moves: &[Move],
        countermove: Option<Move>,
        mut note: impl FnMut(i32),
    ) {
        let (scene, of_setting) = (self.scene(), PRIOR.of_setting(setting(self.node)));
        let mut moves = moves.iter().copied().peekable();
        while let Some(&first) = moves.peek() {
            let (piece, from) = (self.position.mover(first), first.from());
            let cues = scene.cues_from(piece, from);
            while let Some(mv) = moves.next_if(|mv| mv.from() == from) {
                let played =
                    Played::by(piece, self.position, Move::new(from, mv.to(), MoveKind::Quiet));
                note(
                    of_setting
                        + self.with(Heuristic::Threats, PRIOR.of_cues(piece.kind(), cues(mv.to())))
                        + PRIOR.of_records(self.records(played, Some(mv) == countermove))
                        + self.observer.ordering_bonus(self.position, mv) * NAT / RECORD_UNIT,
                );
            }
        }
    }
}
