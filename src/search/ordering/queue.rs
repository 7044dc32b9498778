//! Moves waiting their turn. Most are never needed, so they are selected from rather than sorted.

use arrayvec::ArrayVec;

use crate::chess::{MAX_MOVES, Move};

/// The score in the high half and the move in the low, so that one comparison orders two moves and
/// no two are equal.
#[derive(Clone, Copy)]
pub struct ScoredMove(i32);

impl ScoredMove {
    #[inline(always)]
    pub fn new(mv: Move, score: i32) -> Self {
        Self(score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 as u16).expect("it was made from a move")
    }

    pub fn score(self) -> i32 {
        self.0 >> 16
    }
}

pub struct Queue {
    pub moves: ArrayVec<ScoredMove, MAX_MOVES>,
    /// How many have been given.
    given: usize,
    /// Those are the ones above this.
    ceiling: i32,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), given: 0, ceiling: i32::MAX }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        (self.given, self.ceiling) = (0, i32::MAX);
    }

    /// The best move that has not been given. Those that have are not taken out: their distance
    /// below the ceiling wraps round, and so is never the least.
    #[inline(always)]
    pub fn next_best(&mut self) -> Option<ScoredMove> {
        if self.given == self.moves.len() {
            return None;
        }
        let distances = self.moves.iter().map(|scored| self.ceiling.wrapping_sub(scored.0) as u32);
        let best = self.ceiling.wrapping_sub_unsigned(distances.fold(u32::MAX, u32::min));
        (self.given, self.ceiling) = (self.given + 1, best - 1);
        Some(ScoredMove(best))
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;
    use crate::chess::Position;

    #[test]
    fn every_move_comes_once_and_in_order_whatever_the_scores() {
        let (rng, queue) = (&mut fastrand::Rng::with_seed(1), &mut Queue::new());
        for spread in [0, 3, 1000, 1 << 15, 1 << 20] {
            queue.clear();
            let moves = Position::start().legal_moves().into_iter();
            queue.moves.extend(moves.map(|mv| ScoredMove::new(mv, rng.i32(-spread..=spread))));
            let parts = |scored: ScoredMove| (scored.score(), scored.mv().bits());
            let mut expected: Vec<_> = queue.moves.iter().copied().map(parts).collect();
            expected.sort_by(|a, b| b.cmp(a));
            assert_eq!(
                iter::from_fn(|| queue.next_best()).map(parts).collect::<Vec<_>>(),
                expected
            );
        }
    }
}
