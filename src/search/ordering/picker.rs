//! The staged move picker. A cutoff often comes before the later stages are generated.

use arrayvec::ArrayVec;

use super::queue::{Queue, ScoredMove};
use super::scorer::{MoveScorer, SpecialMoves};
use super::{Heuristic, MoveSource};
use crate::chess::{MAX_MOVES, Move};
use crate::params;
use crate::search::Observer;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    GoodQuiet,
    BadNoisy,
    BadQuiet,
}

pub struct MovePicker {
    stage: Stage,
    special_moves: SpecialMoves,
    wants_quiets: bool,
    /// If set, noisy moves that fail SEE at this are dropped, not put off.
    see_threshold: Option<i32>,
    queue: Queue,
    bad_noisy: ArrayVec<Move, MAX_MOVES>,
    bad_noisy_given: usize,
    policy: Option<PolicyScore>,
    best_quiet_score: i32,
}

/// The policy's view of a quiet move.
#[derive(Clone, Copy)]
pub struct PolicyScore {
    /// The log-odds that it beats alpha.
    pub logit: i32,
    /// How far that is below the best quiet move's.
    pub gap_to_best: i32,
}

impl MovePicker {
    /// Gives every legal move, once.
    #[inline(always)]
    pub fn new(special_moves: SpecialMoves) -> Self {
        Self {
            stage: Stage::TtMove,
            special_moves,
            wants_quiets: true,
            see_threshold: None,
            queue: Queue::new(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
            policy: None,
            best_quiet_score: i32::MIN,
        }
    }

    /// From now on gives only the noisy moves that pass SEE at `see_threshold`.
    pub fn only_noisy_with_see(&mut self, see_threshold: i32) {
        self.special_moves.tt_move = self.special_moves.tt_move.filter(|mv| mv.is_noisy());
        self.see_threshold = Some(see_threshold);
        self.skip_quiets();
    }

    /// Of the move that was given last, if the policy chose it.
    pub fn policy(&self) -> Option<PolicyScore> {
        self.policy
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, scorer: MoveScorer<impl Observer>) -> Option<(Move, MoveSource)> {
        let position = scorer.node.position;
        let tt_move = self.special_moves.tt_move.filter(|_| scorer.uses(Heuristic::TtMove));
        let killer = self.special_moves.killer.filter(|_| scorer.uses(Heuristic::Killers));
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateNoisy;
                    if let Some(mv) = tt_move {
                        return Some((mv, MoveSource::Hash));
                    }
                }
                Stage::GenerateNoisy => {
                    scorer.queue_noisy(&mut self.queue);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.queue.next_best() {
                    Some(scored) if Some(scored.mv()) == tt_move => {}
                    Some(scored) if scorer.is_good_noisy(scored, self.see_threshold) => {
                        return Some((scored.mv(), MoveSource::GoodNoisy));
                    }
                    Some(scored) if self.see_threshold.is_none() => {
                        self.bad_noisy.push(scored.mv())
                    }
                    Some(_) => {}
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::GoodQuiet if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if let Some(mv) =
                        killer.filter(|&mv| killer != tt_move && position.is_legal(mv))
                    {
                        return Some((mv, MoveSource::Killer));
                    }
                }
                Stage::GenerateQuiet => {
                    self.queue.clear();
                    scorer.queue_quiets(&mut self.queue, self.special_moves.countermove);
                    self.stage = Stage::GoodQuiet;
                }
                Stage::BadQuiet if !self.wants_quiets => return None,
                Stage::GoodQuiet | Stage::BadQuiet => match self.queue.next_best() {
                    Some(scored) if Some(scored.mv()) == tt_move || Some(scored.mv()) == killer => {
                    }
                    Some(scored) => return Some((scored.mv(), self.give_quiet(scored, &scorer))),
                    None if self.stage == Stage::GoodQuiet => self.stage = Stage::BadNoisy,
                    None => return None,
                },
                Stage::BadNoisy => match self.bad_noisy.get(self.bad_noisy_given) {
                    Some(&mv) => {
                        (self.bad_noisy_given, self.policy) = (self.bad_noisy_given + 1, None);
                        return Some((mv, MoveSource::BadNoisy));
                    }
                    None => self.stage = Stage::BadQuiet,
                },
            }
        }
    }

    /// The first bad quiet move ends the good ones, and the bad captures come next.
    #[inline(always)]
    fn give_quiet(&mut self, scored: ScoredMove, scorer: &MoveScorer<impl Observer>) -> MoveSource {
        let (mv, logit) = (scored.mv(), scored.score());
        self.best_quiet_score = self.best_quiet_score.max(logit);
        self.policy = Some(PolicyScore { logit, gap_to_best: self.best_quiet_score - logit });
        if logit < params::order_bad_quiet_logit() && self.stage == Stage::GoodQuiet {
            self.stage = Stage::BadNoisy;
        }
        if Some(mv) == self.special_moves.countermove && scorer.uses(Heuristic::Countermove) {
            MoveSource::Countermove
        } else {
            MoveSource::Quiet
        }
    }
}
