//! Handing out moves, likeliest first. They are generated in stages, since a cutoff often makes
//! the later ones needless.

use arrayvec::ArrayVec;

use super::Observer;
use super::ordering::{Adviser, Heuristic};
use crate::chess::{MAX_MOVES, Move};
use crate::params;

/// The stage that supplied a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Hash,
    GoodNoisy,
    Killer,
    Countermove,
    Quiet,
    BadNoisy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hash,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    LikelyQuiet,
    BadNoisy,
    UnlikelyQuiet,
}

/// Moves that are worth trying early because they worked elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// Must be legal; the others need not be.
    pub hash_move: Option<Move>,
    pub killer: Option<Move>,
    pub countermove: Option<Move>,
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

pub struct Picker {
    stage: Stage,
    hints: Hints,
    wants_quiets: bool,
    /// If set, noisy moves that gain less than this in an exchange are dropped, not put off.
    least_gain: Option<i32>,
    queue: Queue,
    bad_noisy: ArrayVec<Move, MAX_MOVES>,
    bad_noisy_given: usize,
    odds: Option<Odds>,
    best_quiet_score: i32,
}

/// What the prior thinks of a quiet move.
#[derive(Clone, Copy)]
pub struct Odds {
    /// The log-odds that it beats alpha.
    pub own: i32,
    /// How far that is below the likeliest quiet move's.
    pub shortfall: i32,
}

impl Picker {
    /// Gives every legal move, once.
    #[inline(always)]
    pub fn all(hints: Hints) -> Self {
        Self {
            stage: Stage::Hash,
            hints,
            wants_quiets: true,
            least_gain: None,
            queue: Queue::default(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
            odds: None,
            best_quiet_score: i32::MIN,
        }
    }

    /// From now on gives only the noisy moves that gain at least `least_gain` in an exchange.
    pub fn keep_to_gains(&mut self, least_gain: i32) {
        self.hints.hash_move = self.hints.hash_move.filter(|mv| mv.is_noisy());
        self.least_gain = Some(least_gain);
        self.skip_quiets();
    }

    /// Of the move that was given last, if the prior chose it.
    pub fn odds(&self) -> Option<Odds> {
        self.odds
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, adviser: Adviser<impl Observer>) -> Option<(Move, Source)> {
        let position = adviser.position;
        let hash_move = self.hints.hash_move.filter(|_| adviser.uses(Heuristic::HashMove));
        let killer = self.hints.killer.filter(|_| adviser.uses(Heuristic::Killers));
        loop {
            match self.stage {
                Stage::Hash => {
                    self.stage = Stage::GenerateNoisy;
                    if let Some(mv) = hash_move {
                        return Some((mv, Source::Hash));
                    }
                }
                Stage::GenerateNoisy => {
                    let Queue { moves, scores, .. } = &mut self.queue;
                    position.for_each_noisy_move(|mv| moves.push(mv));
                    for &mv in &*moves {
                        scores.push(adviser.score_noisy(mv));
                    }
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == hash_move => {}
                    Some(mv) if adviser.is_sound(mv, self.least_gain) => {
                        return Some((mv, Source::GoodNoisy));
                    }
                    Some(mv) if self.least_gain.is_none() => self.bad_noisy.push(mv),
                    Some(_) => {}
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::LikelyQuiet if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if let Some(mv) =
                        killer.filter(|&mv| killer != hash_move && position.is_legal(mv))
                    {
                        return Some((mv, Source::Killer));
                    }
                }
                Stage::GenerateQuiet => {
                    adviser.prefetch_records();
                    let Queue { moves, scores, .. } = &mut self.queue;
                    position.for_each_quiet_move(|mv| moves.push(mv));
                    adviser.score_quiets(moves, self.hints.countermove, |score| scores.push(score));
                    self.stage = Stage::LikelyQuiet;
                }
                Stage::UnlikelyQuiet if !self.wants_quiets => return None,
                Stage::LikelyQuiet | Stage::UnlikelyQuiet => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == hash_move || Some(mv) == killer => {}
                    Some(mv) => return Some((mv, self.give_quiet(mv, &adviser))),
                    None if self.stage == Stage::LikelyQuiet => self.stage = Stage::BadNoisy,
                    None => return None,
                },
                Stage::BadNoisy => match self.bad_noisy.get(self.bad_noisy_given) {
                    Some(&mv) => {
                        (self.bad_noisy_given, self.odds) = (self.bad_noisy_given + 1, None);
                        return Some((mv, Source::BadNoisy));
                    }
                    None => self.stage = Stage::UnlikelyQuiet,
                },
            }
        }
    }

    /// Once the quiet moves are long shots, the losing captures get their turn.
    #[inline(always)]
    fn give_quiet(&mut self, mv: Move, adviser: &Adviser<impl Observer>) -> Source {
        let own = self.queue.last_score;
        self.best_quiet_score = self.best_quiet_score.max(own);
        self.odds = Some(Odds { own, shortfall: self.best_quiet_score - own });
        if own < params::order_long_shot() && self.stage == Stage::LikelyQuiet {
            self.stage = Stage::BadNoisy;
        }
        if Some(mv) == self.hints.countermove && adviser.uses(Heuristic::Countermove) {
            Source::Countermove
        } else {
            Source::Quiet
        }
    }
}
