//! The staged move picker. A cutoff often comes before the later stages are generated.

use arrayvec::ArrayVec;

use super::scorer::{MoveScorer, SpecialMoves};
use super::{Heuristic, MoveSource};
use crate::chess::{MAX_MOVES, Move};
use crate::eval::nnue::{Simd, SimdOp};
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

/// Moves waiting their turn. Most are never needed, so they are selected from rather than sorted.
#[derive(Default)]
struct Queue {
    moves: ArrayVec<Move, MAX_MOVES>,
    scores: Scores,
    /// The score of the move that was taken out last.
    last_score: i32,
}

/// Each has its index in the low bits, so that the greatest also says where it is.
#[derive(Default)]
struct Scores(ArrayVec<i32, MAX_MOVES>);

impl Scores {
    #[inline(always)]
    fn push(&mut self, score: i32) {
        self.0.push(score * MAX_MOVES as i32 + self.0.len() as i32);
    }
}

impl Queue {
    #[inline(always)]
    fn pop_best(&mut self) -> Option<Move> {
        let scores = &mut self.scores.0;
        let last = scores.len().checked_sub(1)?;
        let best = scores.iter().copied().fold(i32::MIN, i32::max);
        let index = best.rem_euclid(MAX_MOVES as i32) as usize;
        self.last_score = best.div_euclid(MAX_MOVES as i32);
        scores[index] = scores[last] - (last - index) as i32;
        scores.pop();
        Some(self.moves.swap_remove(index))
    }
}

/// Generates and scores the quiet moves, with the CPU's best instructions.
struct QueueQuiets<'a, O> {
    queue: &'a mut Queue,
    scorer: &'a MoveScorer<'a, O>,
    countermove: Option<Move>,
}

impl<O: Observer> SimdOp for QueueQuiets<'_, O> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let Self { queue: Queue { moves, scores, .. }, scorer, countermove } = self;
        scorer.quiet_rows().prefetch(scorer.position.side_to_move());
        scorer.position.for_each_quiet_move(|mv| moves.push(mv));
        scorer.score_quiets(simd, moves, countermove, |score| scores.push(score));
    }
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
            queue: Queue::default(),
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
        let position = scorer.position;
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
                    let Queue { moves, scores, .. } = &mut self.queue;
                    position.for_each_noisy_move(|mv| moves.push(mv));
                    for &mv in &*moves {
                        scores.push(scorer.score_noisy(mv));
                    }
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == tt_move => {}
                    Some(mv) if scorer.is_good_noisy(mv, self.see_threshold) => {
                        return Some((mv, MoveSource::GoodNoisy));
                    }
                    Some(mv) if self.see_threshold.is_none() => self.bad_noisy.push(mv),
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
                    let (queue, countermove) = (&mut self.queue, self.special_moves.countermove);
                    scorer.kernel.run(QueueQuiets { queue, scorer: &scorer, countermove });
                    self.stage = Stage::GoodQuiet;
                }
                Stage::BadQuiet if !self.wants_quiets => return None,
                Stage::GoodQuiet | Stage::BadQuiet => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == tt_move || Some(mv) == killer => {}
                    Some(mv) => return Some((mv, self.give_quiet(mv, &scorer))),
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
    fn give_quiet(&mut self, mv: Move, scorer: &MoveScorer<impl Observer>) -> MoveSource {
        let logit = self.queue.last_score;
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
