//! What the picker scores moves by, and the scores of noisy moves: MVV and capture history.

use super::Heuristic;
use super::history::HistoryContext;
use super::queue::{Queue, ScoredMove};
use crate::chess::{Move, PieceKind};
use crate::params;
use crate::search::Observer;
use crate::search::node::Node;
use crate::search::played::Played;
use crate::search::searcher::Searcher;

/// A noisy move's score is in this many points of history, so that it fits a `ScoredMove`.
const NOISY_UNIT: i32 = 4;

/// Moves that are worth trying early because they worked elsewhere.
#[derive(Clone, Copy, Default)]
pub struct SpecialMoves {
    /// Must be legal; the others need not be.
    pub tt_move: Option<Move>,
    pub killer: Option<Move>,
    pub countermove: Option<Move>,
}

impl SpecialMoves {
    pub fn only(tt_move: Option<Move>) -> Self {
        Self { tt_move, ..Self::default() }
    }
}

/// What one node knows that bears on the order of its moves.
pub struct MoveScorer<'a, O> {
    pub(super) searcher: &'a Searcher<'a, O>,
    pub(super) node: &'a Node<'a>,
    pub(super) context: &'a HistoryContext,
}

impl<O: Observer> Searcher<'_, O> {
    pub(in crate::search) fn special_moves(&self, node: &Node) -> SpecialMoves {
        let previous = self.stack.before(node.args.ply, 1).played;
        SpecialMoves {
            tt_move: node.tt_move,
            killer: self.stack[node.args.ply].killer,
            countermove: previous.and_then(|previous| self.histories.countermove(previous)),
        }
    }

    #[inline(always)]
    pub(in crate::search) fn scorer<'a>(
        &'a self,
        node: &'a Node,
        context: &'a HistoryContext,
    ) -> MoveScorer<'a, O> {
        MoveScorer { searcher: self, node, context }
    }
}

impl<O: Observer> MoveScorer<'_, O> {
    #[inline(always)]
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        self.searcher.observer.uses(heuristic)
            && (heuristic != Heuristic::PolicyFeatures || params::use_policy())
    }

    #[inline(always)]
    pub(super) fn with(&self, heuristic: Heuristic, score: i32) -> i32 {
        if self.uses(heuristic) { score } else { 0 }
    }

    /// Generates and scores the noisy moves.
    #[inline(always)]
    pub fn queue_noisy(&self, queue: &mut Queue) {
        let position = self.node.position;
        position.for_each_noisy_move(|mv| queue.moves.push(ScoredMove::new(mv, 0)));
        for scored in &mut queue.moves {
            let mv = scored.mv();
            let history =
                self.capture_history(mv) + self.searcher.observer.ordering_bonus(position, mv);
            *scored = ScoredMove::new(mv, self.mvv_lva(mv) + history.div_euclid(NOISY_UNIT));
        }
    }

    #[inline(always)]
    fn mvv_lva(&self, mv: Move) -> i32 {
        let position = self.node.position;
        let victim = position.material_gain(mv) * params::order_victim_weight() / NOISY_UNIT;
        self.with(Heuristic::MvvLva, victim - position.mover(mv).kind().index() as i32)
    }

    #[inline(always)]
    fn capture_history(&self, mv: Move) -> i32 {
        let (node, histories) = (self.node, &self.searcher.histories);
        let played = Played::new(node.position, mv);
        // Qsearch's nodes are too cheap to pay for the correction's cache misses.
        let correction =
            if node.args.depth > 0 { histories.correction_rows(node).of(played) } else { 0 };
        let history = histories.capture(node.position, played)
            + correction * params::order_noisy_correction();
        self.with(Heuristic::CaptureHistory, history)
    }

    /// Whether a noisy move passes SEE at `see_threshold`. Without one, a capture with a good
    /// history may lose a little.
    #[inline(always)]
    pub fn is_good_noisy(&self, scored: ScoredMove, see_threshold: Option<i32>) -> bool {
        let mv = scored.mv();
        let threshold = match see_threshold {
            Some(threshold) => threshold,
            None if !self.uses(Heuristic::See) => return true,
            None => {
                // The queue has no room for the history, so it is taken back out of the score.
                let history = (scored.score() - self.mvv_lva(mv)) * NOISY_UNIT;
                -history / params::see_history_divisor() - params::qsearch_see_margin()
            }
        };
        mv.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && self.node.position.see_ge(mv, threshold)
    }
}
