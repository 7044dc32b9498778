//! The scores of quiet moves: the policy's logits, from their features and their histories.

use super::Heuristic;
use super::history::QuietRows;
use super::policy::{HISTORY_UNIT, HistoryScores, LOGIT, POLICY, PolicyContext, node_bucket};
use super::queue::{Queue, ScoredMove};
use super::scorer::MoveScorer;
use crate::chess::{Move, MoveSets};
use crate::eval::nnue::{Simd, SimdOp};
use crate::params;
use crate::search::Observer;
use crate::search::played::Played;

impl<'a, O: Observer> MoveScorer<'a, O> {
    /// Generates and scores the quiet moves.
    #[inline(always)]
    pub fn queue_quiets(&self, queue: &mut Queue, countermove: Option<Move>) {
        self.searcher.evaluator.kernel().run(QueueQuiets { scorer: self, queue, countermove });
    }

    #[inline(always)]
    pub fn quiet_rows(&self) -> QuietRows<'a> {
        self.searcher.histories.quiet_rows(self.context)
    }

    #[inline(always)]
    pub fn policy_context(&self) -> PolicyContext<'a> {
        let (stack, ply) = (&self.searcher.stack, self.node.args.ply);
        let earlier = |plies| stack.before(ply, plies).played.map(|played| played.mv);
        PolicyContext::new(self.node.position, [earlier(1), earlier(2)])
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
}

/// The work of `queue_quiets`, with the CPU's best instructions.
struct QueueQuiets<'a, O> {
    scorer: &'a MoveScorer<'a, O>,
    queue: &'a mut Queue,
    countermove: Option<Move>,
}

impl<O: Observer> SimdOp for QueueQuiets<'_, O> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let Self { scorer, queue, countermove } = self;
        let (node, position) = (scorer.node, scorer.node.position);
        let rows = scorer.quiet_rows();
        let corrections = scorer.searcher.histories.correction_rows(node);
        rows.prefetch(position.side_to_move());
        corrections.prefetch_quiets();
        let mut sets = MoveSets::new();
        position.list_quiet_sets(&mut sets);
        for set in &sets {
            set.moves().for_each(|mv| corrections.prefetch_move(mv));
        }

        let policy = scorer.policy_context();
        let of_node = POLICY.of_node(node_bucket(node.args.depth, node.eval_over_alpha()));
        let (threats, observer) = (position.threats(), &*scorer.searcher.observer);
        for set in &sets {
            let piece = position.piece_on(set.from).expect("a move starts from a piece");
            let features = policy.features_from(simd, piece, set.from);
            for mv in set.moves() {
                let played = Played::by(piece, threats, mv);
                let of_features = POLICY.of_features(piece.kind(), features(mv.to()));
                let history = scorer.history_scores(rows, played, Some(mv) == countermove);
                let logit = of_node
                    + scorer.with(Heuristic::PolicyFeatures, of_features)
                    + ((POLICY.of_history(history) * params::order_history_sixteenths()) >> 4)
                    + scorer.with(Heuristic::History, corrections.of(played))
                    + observer.ordering_bonus(position, mv) * LOGIT / HISTORY_UNIT;
                queue.moves.push(ScoredMove::new(mv, logit));
            }
        }
    }
}
