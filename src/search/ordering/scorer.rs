//! Scoring moves for the picker: MVV and capture history for noisy ones, the policy for quiet ones.

use super::Heuristic;
use super::history::{Histories, HistoryContext, QuietRows};
use super::policy::{HISTORY_UNIT, HistoryScores, LOGIT, POLICY, PolicyContext, node_bucket};
use crate::chess::{Move, PieceKind, Position};
use crate::eval::nnue::{Kernel, Simd};
use crate::params;
use crate::search::Observer;
use crate::search::node::Node;
use crate::search::played::Played;
use crate::search::searcher::Searcher;
use crate::search::stack::Stack;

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
    pub position: &'a Position,
    pub kernel: Kernel,
    node: &'a Node<'a>,
    stack: &'a Stack,
    histories: &'a Histories<'a>,
    context: &'a HistoryContext,
    observer: &'a O,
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
        let Self { stack, histories, observer, .. } = self;
        let (position, kernel) = (node.position, self.evaluator.kernel());
        MoveScorer { position, kernel, node, stack, histories, context, observer }
    }
}

impl<'a, O: Observer> MoveScorer<'a, O> {
    #[inline(always)]
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        self.observer.uses(heuristic)
            && (heuristic != Heuristic::PolicyFeatures || params::use_policy())
    }

    #[inline(always)]
    fn with(&self, heuristic: Heuristic, score: i32) -> i32 {
        if self.uses(heuristic) { score } else { 0 }
    }

    #[inline(always)]
    fn correction(&self, played: Played) -> i32 {
        self.histories.own.move_corrections.of(self.node, played)
    }

    #[inline(always)]
    fn capture_history(&self, mv: Move) -> i32 {
        let played = Played::new(self.position, mv);
        // Qsearch's nodes are too cheap to pay for the correction's cache misses.
        let correction = if self.node.args.depth > 0 { self.correction(played) } else { 0 };
        let history = self.histories.capture(self.position, played)
            + correction * params::order_noisy_correction();
        self.with(Heuristic::CaptureHistory, history)
    }

    /// Whether a noisy move passes SEE at `see_threshold`. Without one, a capture with a good
    /// history may lose a little.
    #[inline(always)]
    pub fn is_good_noisy(&self, mv: Move, see_threshold: Option<i32>) -> bool {
        let threshold = match see_threshold {
            Some(threshold) => threshold,
            None if !self.uses(Heuristic::See) => return true,
            None => {
                -self.capture_history(mv) / params::see_history_divisor()
                    - params::qsearch_see_margin()
            }
        };
        mv.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && self.position.see_ge(mv, threshold)
    }

    #[inline(always)]
    pub fn score_noisy(&self, mv: Move) -> i32 {
        let victim = self.position.material_gain(mv) * params::order_victim_weight();
        let attacker = self.position.mover(mv).kind().index() as i32;
        self.with(Heuristic::MvvLva, victim - attacker)
            + self.capture_history(mv)
            + self.observer.ordering_bonus(self.position, mv)
    }

    #[inline(always)]
    pub fn quiet_rows(&self) -> QuietRows<'a> {
        self.histories.quiet_rows(self.context)
    }

    #[inline(always)]
    pub fn policy_context(&self) -> PolicyContext<'a> {
        let earlier = |plies| self.stack.before(self.node.args.ply, plies).played.map(|it| it.mv);
        PolicyContext::new(self.position, [earlier(1), earlier(2)])
    }

    #[inline(always)]
    pub fn history_scores(
        &self,
        rows: QuietRows,
        played: Played,
        is_countermove: bool,
    ) -> HistoryScores {
        let [first, second, third] = rows.continuations(played);
        [
            self.with(Heuristic::History, rows.butterfly(played)),
            self.with(Heuristic::History, rows.pawn(played)),
            self.with(Heuristic::Continuation, first),
            self.with(Heuristic::Continuation, second),
            self.with(Heuristic::Continuation, third),
            self.with(Heuristic::Countermove, HISTORY_UNIT * i32::from(is_countermove)),
        ]
    }

    /// Gives `note` the policy's logit for each quiet move. Neighbours that move the same
    /// piece share part of the work.
    #[inline(always)]
    pub fn score_quiets(
        &self,
        simd: impl Simd,
        moves: &[Move],
        countermove: Option<Move>,
        mut note: impl FnMut(i32),
    ) {
        self.histories.own.move_corrections.prefetch_quiets(self.node, moves);
        let context = self.policy_context();
        let of_node =
            POLICY.of_node(node_bucket(self.node.args.depth, self.node.eval_over_alpha()));
        let (position, rows) = (self.position, self.quiet_rows());
        let mut rest = moves;
        while let [first, ..] = rest {
            let (piece, from) = (position.mover(*first), first.from());
            let features = context.features_from(simd, piece, from);
            while let &[mv, ref later @ ..] = rest
                && mv.from() == from
            {
                let of_features = POLICY.of_features(piece.kind(), features(mv.to()));
                let played = Played::by(piece, position, mv);
                let history = self.history_scores(rows, played, Some(mv) == countermove);
                note(
                    of_node
                        + self.with(Heuristic::PolicyFeatures, of_features)
                        + ((POLICY.of_history(history) * params::order_history_sixteenths()) >> 4)
                        + self.with(Heuristic::History, self.correction(played))
                        + self.observer.ordering_bonus(position, mv) * LOGIT / HISTORY_UNIT,
                );
                rest = later;
            }
        }
    }
}
