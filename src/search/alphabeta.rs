//! The search of one node: fail-soft alpha-beta, as a page of phases.

use std::ops::ControlFlow::{Break, Continue};

use super::control::Stopped;
use super::node::{Best, Node};
use super::ordering::{HistoryContext, MovePicker, TriedMoves};
use super::reductions::reduce_after_alpha_raise;
use super::searcher::Searcher;
use super::{NodeResult, Observer, Reason, SearchArgs};
use crate::chess::{Move, Position};
use crate::score::{self, INFINITE, Score};

impl<O: Observer> Searcher<'_, O> {
    /// The value of `position` if it lies inside the window, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: &Position,
        args: SearchArgs,
    ) -> Result<Score, Stopped> {
        self.observer.entered(position, &args);
        let result = if args.depth > 0 {
            self.alpha_beta(position, args)
        } else {
            self.qsearch(position, args)
        }?;
        self.observer.left(result);
        Ok(result.score)
    }

    fn alpha_beta(&mut self, position: &Position, args: SearchArgs) -> Result<NodeResult, Stopped> {
        let node = &mut Node::new(position, args);
        if let Some(result) = self.enter(node) {
            return Ok(result);
        }
        self.prefetch_corrections(node);
        if let Some(result) = self.probe_tt(node) {
            return Ok(result);
        }
        if let Some(result) = self.probe_tablebases(node) {
            return Ok(result);
        }
        self.evaluate(node);
        self.compare_with_earlier_evals(node);
        self.update_history_from_eval(node);
        self.adjust_depth(node);
        if let Some(result) = self.prune_node(node)? {
            return Ok(result);
        }
        let extension = match self.singular_extension(node)? {
            Break(multi_cut) => return Ok(multi_cut),
            Continue(plies) => plies,
        };
        self.sample_for_policy(node)?;
        let Some(best) = self.search_moves(node, extension)? else {
            return Ok(self.without_moves(node));
        };
        self.update_history_after_fail_low(node, best);
        self.update_correction_history(node, best);
        self.store_result(node, best);
        Ok(Reason::Searched.gives(best.score))
    }

    /// The move loop. `None` if there is no move. `extension` is for the TT move.
    #[inline(always)]
    fn search_moves(&mut self, node: &mut Node, extension: i32) -> Result<Option<Best>, Stopped> {
        let ply = node.args.ply;
        self.histories.correction_rows(node).prefetch_noisy();
        let context = HistoryContext::new(node, &self.stack, ply);
        let mut picker = MovePicker::new(self.special_moves(node));
        let mut tried = TriedMoves::default();
        let mut best = Best { score: -INFINITE, mv: None };
        let mut number = 0;
        self.stack.reset_ahead_of(ply);

        while let Some((mv, source)) = picker.next(self.scorer(node, &context)) {
            if Some(mv) == node.args.excluded || node.args.is_root() && !self.root.admits(mv) {
                continue;
            }
            number += 1;
            let mut candidate =
                self.candidate(node, &context, (mv, source), number, picker.policy());
            candidate.depth += if Some(mv) == node.tt_move { extension } else { 0 };

            // Until one move avoids a proven loss, pruning another could fake a mate.
            if !score::is_loss(best.score) && self.prune_move(node, &candidate, &mut picker) {
                continue;
            }
            self.prefetch_after(node, mv);
            let score = if node.args.is_root() {
                self.search_root_move(node, &candidate)?
            } else {
                self.pvs(node, &candidate, best.score)?
            };
            self.update_move_correction(node, &candidate, score);

            if self.update_best(node, &mut best, mv, score) {
                self.observer.cut_off(mv, number, source);
                self.stack[ply].cutoffs += 1;
                break;
            }
            if best.mv == Some(mv) {
                reduce_after_alpha_raise(&mut node.args);
            } else {
                tried.push(candidate.played);
            }
            if !score::is_loss(best.score) {
                self.prune_remaining_quiets(node, number, &mut picker);
            }
        }
        if let Some(mv) = best.mv {
            self.update_histories(node, &context, mv, &tried);
        }
        best.score = best.score.max(node.tablebase_bounds.0).min(node.tablebase_bounds.1);
        Ok((number > 0).then_some(best))
    }

    /// Updates the best score, alpha and the PV, and says whether the move is a beta cutoff.
    #[inline(always)]
    pub(super) fn update_best(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        mv: Move,
        score: Score,
    ) -> bool {
        best.score = best.score.max(score);
        if score <= node.args.alpha {
            return false;
        }
        best.mv = Some(mv);
        if node.args.is_pv() || node.args.is_root() {
            self.pv.extend(node.args.ply, mv);
        }
        if node.args.is_root() {
            self.note_best_root_move(node, score);
        }
        if score < node.args.beta {
            node.args.alpha = score;
        }
        score >= node.args.beta
    }
}
