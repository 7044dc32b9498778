//! Quiescence search (qsearch): at the horizon, captures are played out until the position is quiet.

use super::control::Stopped;
use super::node::{Best, Node};
use super::ordering::{HistoryContext, MovePicker, SpecialMoves};
use super::played::Played;
use super::searcher::Searcher;
use super::{NodeResult, Observer, PruneRule, Reason, SearchArgs};
use crate::chess::{Move, Position};
use crate::params;
use crate::score::{self, Bound, INFINITE, Score};

/// Averages a fail-high score with beta, since a search of captures alone overstates it.
fn blend_fail_high(score: Score, beta: Score) -> Score {
    let is_proven = score::is_decisive(score) || score::is_decisive(beta);
    if score > beta && !is_proven { score.midpoint(beta) } else { score }
}

impl<O: Observer> Searcher<'_, O> {
    pub(super) fn qsearch(
        &mut self,
        position: &Position,
        args: SearchArgs,
    ) -> Result<NodeResult, Stopped> {
        let node = &mut Node::new(position, args);
        if let Some(result) = self.enter(node) {
            return Ok(result);
        }
        self.prefetch_corrections(node);
        if let Some(result) = self.probe_tt(node) {
            return Ok(result);
        }
        self.evaluate(node);

        // Stand pat: unless in check, the side to move may decline every capture.
        let stand_pat = Best { score: node.eval.map_or(-INFINITE, |eval| eval.estimate), mv: None };
        if stand_pat.score >= node.args.beta {
            self.store_static_eval(node);
            return Ok(Reason::StandPat.gives(blend_fail_high(stand_pat.score, node.args.beta)));
        }
        if let Some(result) = self.find_mate_in_one(node) {
            return Ok(result);
        }
        node.args.alpha = node.args.alpha.max(stand_pat.score);

        let mut best = self.search_captures(node, stand_pat)?;
        if best.score == -INFINITE {
            return Ok(self.without_moves(node));
        }
        best.score = blend_fail_high(best.score, node.args.beta);
        let bound = if best.score >= node.args.beta { Bound::Lower } else { Bound::Upper };
        self.store(node, best, bound, 0);
        Ok(Reason::Searched.gives(best.score))
    }

    /// Tries the captures that pass SEE; in check, also every evasion until one avoids mate.
    #[inline(always)]
    fn search_captures(&mut self, node: &mut Node, mut best: Best) -> Result<Best, Stopped> {
        let position = node.position;
        let context = HistoryContext::new(node, &self.stack, node.args.ply);
        let mut picker = MovePicker::new(SpecialMoves::only(node.tt_move));
        if !position.in_check() {
            picker.only_noisy_with_see(-params::qsearch_see_margin());
        }
        let mut number = 0;
        while let Some((mv, source)) = picker.next(self.scorer(node, &context)) {
            number += 1;
            if let Some((rule, ceiling)) = self.prune_capture(node, mv, number) {
                self.observer.pruned(mv, rule);
                best.score = best.score.max(ceiling);
                continue;
            }
            self.prefetch_after(node, mv);
            let args = node.args.child(0, node.args.expected.of_first_child());
            let played = Played::new(position, mv);
            let score =
                self.with_move(node, played, |this, child| this.search_child(child, args))?;
            if self.update_best(node, &mut best, mv, score) {
                self.observer.cut_off(mv, number, source);
                break;
            }
            if !score::is_loss(best.score) {
                picker.skip_quiets();
            }
        }
        Ok(best)
    }

    /// LMP and futility pruning: the rule that prunes a capture, and the most that it could score.
    /// Recaptures, promotions and checks are spared.
    #[inline(always)]
    fn prune_capture(&self, node: &Node, mv: Move, number: i32) -> Option<(PruneRule, Score)> {
        let (position, eval) = (node.position, node.eval?);
        let previous = self.stack.before(node.args.ply, 1).played;
        if previous.is_some_and(|previous| previous.mv.to() == mv.to()) || mv.promotion().is_some()
        {
            return None;
        }
        let ceiling = eval.corrected + params::qsearch_futility_margin();
        // The further below alpha, the more a capture must win. No capture makes up a proven win.
        let deficit = if score::is_win(node.args.alpha) { 0 } else { node.args.alpha - ceiling };
        let result = if params::use_qsearch_lmp() && number > params::qsearch_lmp_moves() {
            (PruneRule::LateMove, -INFINITE)
        } else if params::use_qsearch_futility()
            && ceiling <= node.args.alpha
            && !position.see_ge(mv, 1 + deficit * params::qsearch_futility_see_percent() / 100)
        {
            (PruneRule::Futility, if position.see_ge(mv, 1) { node.args.alpha } else { ceiling })
        } else {
            return None;
        };
        (!position.checks_directly(mv)).then_some(result)
    }
}
