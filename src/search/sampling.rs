//! Sampling for the policy's trainer: at a few nodes, every quiet move is searched unreduced.

use super::control::Stopped;
use super::node::Node;
use super::ordering::{HistoryContext, MovePicker};
use super::played::Played;
use super::policy::{MoveLabel, PolicySample, node_bucket};
use super::searcher::Searcher;
use super::{MoveSource, Observer};
use crate::chess::Move;
use crate::eval::nnue::Portable;

impl<O: Observer> Searcher<'_, O> {
    /// Does nothing unless the observer asks, which it never does in play.
    #[inline(always)]
    pub(super) fn sample_for_policy(&mut self, node: &Node) -> Result<(), Stopped> {
        if self.observer.wants_sample(&node.args, node.eval_over_alpha()) {
            let labels = self.label_quiets(node)?;
            let node_bucket = node_bucket(node.args.depth, node.eval_over_alpha());
            self.observer.sampled(PolicySample { node_bucket, moves: labels });
        }
        Ok(())
    }

    /// Empty if an earlier move beats alpha, since the policy would then not be asked.
    fn label_quiets(&mut self, node: &Node) -> Result<Vec<MoveLabel>, Stopped> {
        let position = node.position;
        let context = HistoryContext::new(node, &self.stack, node.args.ply);
        let special_moves = self.special_moves(node);
        let mut picker = MovePicker::new(special_moves);
        let mut quiets = Vec::new();
        while let Some((mv, source)) = picker.next(self.scorer(node, &context)) {
            match source {
                MoveSource::Countermove | MoveSource::Quiet => quiets.push(mv),
                MoveSource::BadNoisy => {}
                _ if self.beats_alpha(node, mv)? => return Ok(Vec::new()),
                _ => {}
            }
        }
        let scorer = self.scorer(node, &context);
        let policy_context = scorer.policy_context();
        let untried = |&mv: &Move| MoveLabel {
            kind: position.mover(mv).kind(),
            features: policy_context.features_from(Portable, position.mover(mv), mv.from())(
                mv.to(),
            ),
            history: scorer.history_scores(
                scorer.quiet_rows(),
                Played::new(position, mv),
                Some(mv) == special_moves.countermove,
            ),
            beats_alpha: false,
        };
        let mut labels: Vec<_> = quiets.iter().map(untried).collect();
        for (label, mv) in labels.iter_mut().zip(quiets) {
            label.beats_alpha = self.beats_alpha(node, mv)?;
        }
        Ok(labels)
    }

    fn beats_alpha(&mut self, node: &Node, mv: Move) -> Result<bool, Stopped> {
        let args = node.args;
        let window =
            args.zero_window_child(args.alpha + 1, args.depth - 1, args.expected.of_later_child());
        let played = Played::new(node.position, mv);
        let score = self.with_move(node, played, |this, child| this.search_child(child, window))?;
        Ok(score > args.alpha)
    }
}
