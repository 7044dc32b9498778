//! Correction history for moves: how much more often than predicted a move has lately beaten alpha
//! in nodes that share a context. It is logistic regression, run during the search. Unlike a
//! history bonus, an update is as large as the surprise, so the tables hold only what the policy
//! and the histories miss.

use std::ops::Range;

use bytemuck::Zeroable;

use super::history::apply_gravity;
use super::policy::LOGIT;
use crate::chess::{Bitboard, Move, Square};
use crate::search::contexts::{Contexts, men_near};
use crate::search::node::Node;
use crate::search::played::Played;
use crate::{params, sys};

/// For each side to move.
const ENTRIES: usize = 1 << 18;
const ENTRIES_PER_CACHE_LINE: usize = 32;
/// A row has columns for quiet moves, and then for noisy ones. Several moves share each, since a
/// longer row would cost more cache misses.
const QUIET_COLUMNS: usize = 3 * Square::COUNT;
const COLUMNS: usize = QUIET_COLUMNS + Square::COUNT;
/// Entries are finer than the policy's logits, so that small updates are not rounded away.
const PRECISION: i32 = 8;
const LIMIT: i32 = 2 * LOGIT * PRECISION;

/// Each context has a row. Few of a row's moves are ever legal, so rows start anywhere and overlap.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct MoveCorrections([Table; 2]);

type Table = [i16; ENTRIES + COLUMNS];

/// Where a node's entries lie in its side's table.
#[derive(Clone, Copy)]
struct Layout {
    row_starts: [usize; 4],
    occupied: Bitboard,
}

impl Layout {
    #[inline(always)]
    fn new(node: &Node) -> Self {
        let Contexts { threats, last_two_moves, their_moves, minors, .. } = node.contexts;
        let start = |key| key as usize % ENTRIES / ENTRIES_PER_CACHE_LINE * ENTRIES_PER_CACHE_LINE;
        Self {
            row_starts: [start(threats), start(last_two_moves), start(their_moves), start(minors)],
            occupied: node.position.occupied(),
        }
    }

    /// A move's entry in each row, and its own.
    #[inline(always)]
    fn indices(self, played: Played) -> [usize; 5] {
        let ([a, b, c, d], column) = (self.row_starts, column(played));
        [a + column, b + column, c + column, d + column, self.own_index(played.mv)]
    }

    /// Keyed by the move and the men near its target.
    #[inline(always)]
    fn own_index(self, mv: Move) -> usize {
        // Multiply-shift hashing, which is cheaper than `hash_pair`.
        let mix = |bits: u64| bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(mix(mv.bits().into()) ^ men_near(self.occupied, mv.to()).0);
        (hash >> (u64::BITS - ENTRIES.ilog2())) as usize
    }
}

#[inline(always)]
fn column(played: Played) -> usize {
    // Each kind's squares are shifted, so that two moves to one square never share a column.
    let kind = played.piece().kind().index();
    let target = (played.mv.to().index() + 11 * kind) % Square::COUNT;
    target + if played.mv.is_noisy() { QUIET_COLUMNS } else { kind / 2 * Square::COUNT }
}

impl MoveCorrections {
    #[inline(always)]
    pub fn rows(&self, node: &Node) -> CorrectionRows<'_> {
        let table = &self.0[node.position.side_to_move().index()];
        CorrectionRows { table, layout: Layout::new(node) }
    }

    /// A gradient step for a move that was searched. `logit` is the prediction, correction included.
    #[inline(always)]
    pub fn update(&mut self, node: &Node, played: Played, logit: i32, beat_alpha: bool) {
        let surprise = f32::from(beat_alpha) - sigmoid(logit);
        let bonus = (surprise * (params::move_correction_rate() * PRECISION) as f32) as i32;
        let table = &mut self.0[node.position.side_to_move().index()];
        for index in Layout::new(node).indices(played) {
            apply_gravity(&mut table[index], bonus, LIMIT);
        }
    }
}

/// A node's rows, looked up once for all its moves.
#[derive(Clone, Copy)]
pub struct CorrectionRows<'a> {
    table: &'a Table,
    layout: Layout,
}

impl CorrectionRows<'_> {
    #[inline(always)]
    fn prefetch(self, columns: Range<usize>) {
        for start in self.layout.row_starts {
            for line in self.table[start..][columns.clone()].chunks(ENTRIES_PER_CACHE_LINE) {
                sys::prefetch(&line[0]);
            }
        }
    }

    #[inline(always)]
    pub fn prefetch_noisy(self) {
        self.prefetch(QUIET_COLUMNS..COLUMNS);
    }

    #[inline(always)]
    pub fn prefetch_quiets(self) {
        self.prefetch(0..QUIET_COLUMNS);
    }

    /// The one entry that is in no row.
    #[inline(always)]
    pub fn prefetch_move(self, mv: Move) {
        sys::prefetch(&self.table[self.layout.own_index(mv)]);
    }

    /// What to add to the move's logit.
    #[inline(always)]
    pub fn of(self, played: Played) -> i32 {
        let mut sum = 0;
        for index in self.layout.indices(played) {
            sum += i32::from(self.table[index]);
        }
        sum >> PRECISION.ilog2()
    }
}

/// Takes e^x as (1 + x/64)^64. `exp` differs between platforms, and so would the search.
#[inline(always)]
fn sigmoid(logit: i32) -> f32 {
    let root = 1.0 - logit.min(64 * LOGIT) as f32 / (64 * LOGIT) as f32;
    let odds_against = (0..6).fold(root, |power, _| power * power);
    1.0 / (1.0 + odds_against)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::stack::Stack;
    use crate::search::{NodeType, SearchArgs};

    fn node(position: &Position) -> Node<'_> {
        let args = SearchArgs::zero_window(0, 4, 0, NodeType::Cut);
        Node { contexts: Contexts::new(position, &Stack::new(), 0), ..Node::new(position, args) }
    }

    fn played(position: &Position, text: &str) -> Played {
        Played::new(position, position.parse_uci(text).unwrap())
    }

    /// After a move that is predicted at `logit` has beaten alpha once in every `period` tries.
    fn learnt(node: &Node, played: Played, logit: i32, period: usize) -> Box<MoveCorrections> {
        let mut corrections: Box<MoveCorrections> = bytemuck::zeroed_box();
        for attempt in 0..20 * period + period / 2 {
            let predicted = logit + corrections.rows(node).of(played);
            corrections.update(node, played, predicted, attempt % period == 0);
        }
        corrections
    }

    #[test]
    fn only_what_the_prediction_misses_is_learnt() {
        let position = Position::start();
        let (node, mv) = (node(&position), played(&position, "g1f3"));
        let correction = |logit, period| learnt(&node, mv, logit, period).rows(&node).of(mv);
        // One in eight has a logit of about -2.
        assert!(correction(-2 * LOGIT, 8).abs() < LOGIT / 2);
        assert!(correction(-5 * LOGIT, 8) > 2 * LOGIT);
        assert!(correction(LOGIT, 8) < -2 * LOGIT);
    }

    #[test]
    fn a_lesson_carries_over_to_the_same_move_as_far_as_the_contexts_are_shared() {
        let [home, similar, distant] =
            ["4k3/p7/8/8/8/8/8/1N2K3 w", "4k3/8/p7/8/8/8/8/1N2K3 w", "4k3/8/8/8/3b4/8/1P6/1N2K3 w"]
                .map(|fen| Position::from_fen(fen).unwrap());
        let corrections = learnt(&node(&home), played(&home, "b1c3"), -3 * LOGIT, 1);
        let of = |position, text| corrections.rows(&node(position)).of(played(position, text));
        assert_eq!(of(&similar, "b1c3"), of(&home, "b1c3"));
        assert!((1..of(&home, "b1c3")).contains(&of(&distant, "b1c3")));
        assert_eq!(of(&home, "b1a3"), 0);
    }

    #[test]
    fn the_sigmoid_is_close_to_the_real_one_for_any_logit() {
        for logit in (-200 * LOGIT..200 * LOGIT).step_by(97).chain([i32::MIN, i32::MAX]) {
            let real = 1.0 / (1.0 + (-logit.max(-i32::MAX) as f32 / LOGIT as f32).exp());
            assert!((sigmoid(logit) - real).abs() < 0.005, "{logit}");
        }
    }
}
