//! Move ordering. Moves are generated in stages, since a cutoff often makes the later ones needless.

use arrayvec::ArrayVec;

use super::history::{Context, Histories, Played};
use crate::chess::{Bitboard, MAX_MOVES, Move, PieceKind, Position, attacks};
use crate::params;

/// The stage that supplied a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Hash,
    GoodNoisy,
    Killer,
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
    Quiet,
    BadNoisy,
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
    scores: ArrayVec<i32, MAX_MOVES>,
}

impl Queue {
    /// Scores the moves that have been added.
    #[inline(always)]
    fn rank(&mut self, score: impl Fn(Move) -> i32) {
        self.scores.clear();
        // With its index in the low bits, the greatest score also says where it is.
        let ranked = |(&mv, index)| score(mv) * MAX_MOVES as i32 + index;
        self.scores.extend(self.moves.iter().zip(0..).map(ranked));
    }

    #[inline(always)]
    fn pop_best(&mut self) -> Option<Move> {
        let last = self.scores.len().checked_sub(1)?;
        let best = self.scores.iter().copied().fold(i32::MIN, i32::max);
        let index = best.rem_euclid(MAX_MOVES as i32) as usize;
        self.scores[index] = self.scores[last] - (last - index) as i32;
        self.scores.pop();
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
        }
    }

    /// From now on gives only the noisy moves that gain at least `least_gain` in an exchange.
    pub fn keep_to_gains(&mut self, least_gain: i32) {
        self.hints.hash_move = self.hints.hash_move.filter(|mv| mv.is_noisy());
        self.least_gain = Some(least_gain);
        self.skip_quiets();
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        histories: &Histories,
        context: &Context,
    ) -> Option<(Move, Source)> {
        let Hints { hash_move, killer, .. } = self.hints;
        loop {
            match self.stage {
                Stage::Hash => {
                    self.stage = Stage::GenerateNoisy;
                    if let Some(mv) = hash_move {
                        return Some((mv, Source::Hash));
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(position, histories);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == hash_move => {}
                    Some(mv) if self.is_good(position, histories, mv) => {
                        return Some((mv, Source::GoodNoisy));
                    }
                    Some(mv) if self.least_gain.is_none() => self.bad_noisy.push(mv),
                    Some(_) => {}
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiets => {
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
                    self.generate_quiet(position, histories, context);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.queue.pop_best() {
                    Some(mv) if Some(mv) == hash_move || Some(mv) == killer => {}
                    Some(mv) => return Some((mv, Source::Quiet)),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    let mv = *self.bad_noisy.get(self.bad_noisy_given)?;
                    self.bad_noisy_given += 1;
                    return Some((mv, Source::BadNoisy));
                }
            }
        }
    }

    /// A capture with a good record may lose a little material and still be tried early.
    #[inline(always)]
    fn is_good(&self, position: &Position, histories: &Histories, mv: Move) -> bool {
        let threshold = self.least_gain.unwrap_or_else(|| {
            let record = histories.capture(position, Played::new(position, mv));
            -record / params::noisy_exchange_history_divisor() - params::quiesce_exchange_loss()
        });
        mv.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && position.exchange_gains(mv, threshold)
    }

    /// The most valuable victim first, then the least valuable attacker, adjusted by history.
    fn generate_noisy(&mut self, position: &Position, histories: &Histories) {
        position.for_each_noisy_move(|mv| self.queue.moves.push(mv));
        self.queue.rank(|mv| {
            position.material_gain(mv) * params::order_victim_weight()
                - position.mover(mv).kind().index() as i32
                + histories.capture(position, Played::new(position, mv))
        });
    }

    fn generate_quiet(&mut self, position: &Position, histories: &Histories, context: &Context) {
        position.for_each_quiet_move(|mv| self.queue.moves.push(mv));
        let (checks, dangers) = (checking_squares(position), danger_squares(position));
        let countermove = self.hints.countermove;
        self.queue.rank(|mv| {
            let played = Played::new(position, mv);
            let kind = position.mover(mv).kind().index();
            let in_danger = |square| i32::from(dangers[kind].contains(square));
            histories.butterfly(played)
                + histories.continuation(context, played)
                + histories.pawn(context, played)
                + params::order_countermove_bonus() * i32::from(Some(mv) == countermove)
                + params::order_check_bonus() * i32::from(checks[kind].contains(mv.to()))
                + params::order_threat_bonus() * (in_danger(mv.from()) - in_danger(mv.to()))
        });
    }
}

/// By kind of piece: the unattacked squares from which it would give check.
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(them, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
    .map(|squares| squares & !position.threats())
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
