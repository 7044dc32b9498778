//! Move ordering for exact mode: each heuristic in its plainest form, with nothing tuned.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::extras::{ROUTES, route};
use super::{Extras, Ordering, Recent};
use crate::chess::{Move, Position};
use crate::score::MAX_PLY;
use crate::search::{Heuristic, MoveSource};
use crate::tree::record::Supplier;

const MAX_CREDIT: i32 = 16_384;
const THREAT_BONUS: i32 = 64;
const VICTIM_WEIGHT: i32 = 16;

pub struct Textbook {
    ordering: Ordering,
    extras: Extras,
    /// By ply.
    killers: Vec<Option<Move>>,
    countermoves: HashMap<Move, Move>,
    history: Vec<i32>,
    capture_history: Vec<i32>,
    /// By the target of the move before, and the route.
    continuation: Vec<i32>,
}

/// Where a move is to be played.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub position: &'a Position,
    pub recent: Recent,
    pub ply: usize,
}

impl Situation<'_> {
    fn continuation_index(&self, mv: Move) -> usize {
        self.recent.last().map_or(0, |last| last.to().index()) * ROUTES + route(self.position, mv)
    }
}

impl Textbook {
    pub fn new(ordering: Ordering) -> Self {
        Self {
            ordering,
            extras: Extras::new(ordering),
            killers: vec![None; MAX_PLY],
            countermoves: HashMap::new(),
            history: vec![0; ROUTES],
            capture_history: vec![0; ROUTES],
            continuation: vec![0; 64 * ROUTES],
        }
    }

    /// Every legal move, likeliest first.
    pub fn sorted(
        &self,
        at: Situation,
        tt_move: Option<Move>,
        depth: i32,
    ) -> Vec<(Move, Supplier)> {
        let if_used = |heuristic, mv: Option<Move>| mv.filter(|_| self.ordering.uses(heuristic));
        let countermove = at.recent.last().and_then(|last| self.countermoves.get(&last)).copied();
        let countermove = if_used(Heuristic::Countermove, countermove);
        let tt_move = if_used(Heuristic::TtMove, tt_move);
        let killer = if_used(Heuristic::Killers, self.killers[at.ply]);
        // At the last ply nothing is taken back, so no capture loses.
        let uses_see = depth > 1 && self.ordering.uses(Heuristic::See);
        let loses = |mv| uses_see && !at.position.see_ge(mv, 0);
        let stage = |mv: Move| match Some(mv) {
            this if this == tt_move => MoveSource::Hash,
            _ if mv.is_noisy() && loses(mv) => MoveSource::BadNoisy,
            _ if mv.is_noisy() => MoveSource::GoodNoisy,
            this if this == killer => MoveSource::Killer,
            this if this == countermove => MoveSource::Countermove,
            _ => MoveSource::Quiet,
        };
        let mut moves: Vec<_> =
            at.position.legal_moves().iter().map(|&mv| (mv, stage(mv))).collect();
        moves.sort_by_cached_key(|&(mv, stage)| (stage, Reverse(self.score(at, mv))));
        let credited = |(mv, stage)| match stage {
            MoveSource::Quiet if self.extras.is_last_reply(at.recent, mv) => {
                (mv, Supplier::LastReply)
            }
            _ => (mv, Supplier::Stage(stage)),
        };
        moves.into_iter().map(credited).collect()
    }

    fn score(&self, at: Situation, mv: Move) -> i32 {
        let position = at.position;
        let with = |heuristic, score| if self.ordering.uses(heuristic) { score } else { 0 };
        let own = if mv.is_noisy() {
            let attacker = position.mover(mv).kind().index() as i32;
            with(Heuristic::MvvLva, VICTIM_WEIGHT * position.material_gain(mv) - attacker)
                + with(Heuristic::CaptureHistory, self.capture_history[route(position, mv)] / 16)
        } else {
            let attacked = |square| i32::from(position.threats().contains(square));
            let threats =
                i32::from(position.checks_directly(mv)) + attacked(mv.from()) - attacked(mv.to());
            with(Heuristic::History, self.history[route(position, mv)])
                + with(Heuristic::Continuation, self.continuation[at.continuation_index(mv)])
                + with(Heuristic::PolicyFeatures, THREAT_BONUS * threats)
        };
        own + self.extras.bonus(position, at.recent, mv)
    }

    pub fn note_try(&mut self, at: Situation, mv: Move) {
        self.extras.note_try(at.position, at.recent, mv);
    }

    pub fn note_cutoff(&mut self, at: Situation, mv: Move, depth: i32) {
        let credit = |counter: &mut i32| *counter = (*counter + depth * depth).min(MAX_CREDIT);
        self.extras.note_cutoff(at.position, at.recent, mv);
        if mv.is_noisy() {
            return credit(&mut self.capture_history[route(at.position, mv)]);
        }
        credit(&mut self.history[route(at.position, mv)]);
        credit(&mut self.continuation[at.continuation_index(mv)]);
        self.killers[at.ply] = Some(mv);
        if let Some(last) = at.recent.last() {
            self.countermoves.insert(last, mv);
        }
    }
}
