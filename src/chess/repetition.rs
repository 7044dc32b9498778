//! Repetitions as a search sees them, along the game and the line being searched.

use super::cuckoo::find_reversible_move;
use super::{Position, attacks, zobrist};

/// No search looks further back: by then the fifty-move rule has drawn the game anyway.
const MAX_KEYS: usize = 256;

/// The keys of the positions that led to the current one, which is not among them.
#[derive(Clone, Debug)]
pub struct KeyHistory {
    keys: Vec<u64>,
    /// How many of the keys come before the root of the search.
    before_root: usize,
    /// No repetition reaches back past this index, because a null move was made there.
    last_null: usize,
}

impl KeyHistory {
    pub(super) fn new(earlier: &[u64]) -> Self {
        let keys = earlier[earlier.len().saturating_sub(MAX_KEYS)..].to_vec();
        Self { before_root: keys.len(), keys, last_null: 0 }
    }

    /// Records that the search leaves `position` by a move.
    pub fn push(&mut self, position: &Position) {
        self.keys.push(position.key());
    }

    pub fn pop(&mut self) {
        self.keys.pop();
    }

    /// Hides everything so far, as a null move must. Returns what `pop_null` needs.
    pub fn push_null(&mut self) -> usize {
        std::mem::replace(&mut self.last_null, self.keys.len())
    }

    pub fn pop_null(&mut self, last_null: usize) {
        self.last_null = last_null;
    }

    /// The index of the oldest key that `position` or a successor could repeat.
    fn horizon(&self, position: &Position) -> usize {
        self.keys.len().saturating_sub(position.halfmove_clock().into()).max(self.last_null)
    }

    /// Whether coming back to the position at `index` draws. Inside the search one return is
    /// enough, since whoever allowed it once can allow it again. Up to the root it takes two.
    fn draws_on_return(&self, index: usize, horizon: usize) -> bool {
        index > self.before_root || self.keys[horizon..index].contains(&self.keys[index])
    }

    pub fn is_repetition(&self, position: &Position) -> bool {
        let horizon = self.horizon(position);
        let mut same_side = (horizon..self.keys.len().saturating_sub(3)).rev().step_by(2);
        same_side
            .find(|&index| self.keys[index] == position.key())
            .is_some_and(|index| self.draws_on_return(index, horizon))
    }

    /// Upcoming repetition: whether the side to move has a move that draws by repetition.
    pub fn can_repeat(&self, position: &Position) -> bool {
        let horizon = self.horizon(position);
        let change_after = |index: usize| {
            let next = self.keys.get(index + 1).copied().unwrap_or(position.key());
            self.keys[index] ^ next ^ zobrist::BLACK_TO_MOVE
        };
        // Our move cannot put their pieces back, so their own moves must have done that.
        let mut their_change = self.keys.len().checked_sub(1).map_or(0, change_after);
        (horizon..self.keys.len().saturating_sub(2)).rev().step_by(2).any(|index| {
            their_change ^= change_after(index);
            their_change == 0
                && find_reversible_move(position.key() ^ self.keys[index]).is_some_and(|(a, b)| {
                    (attacks::between(a, b) & position.occupied()).is_empty()
                        && (position.ours() & (a.bitboard() | b.bitboard())).any()
                        && self.draws_on_return(index, horizon)
                })
        })
    }

    /// Identifies the set of positions that have occurred twice up to `root`, so that one more
    /// visit draws. Zero if there are none.
    pub fn fingerprint_of_repeats(&self, root: &Position) -> u64 {
        let mut keys = self.keys[..self.before_root].to_vec();
        keys.push(root.key());
        keys.sort_unstable();
        let repeats = keys.chunk_by(u64::eq).filter(|visits| visits.len() > 1);
        repeats.fold(0, |fingerprint, visits| fingerprint ^ zobrist::random(visits[0]))
    }
}
