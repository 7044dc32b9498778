//! The quiescence search: at the horizon, captures are played out until the evaluation can be trusted.

use super::control::Stopped;
use super::history::{Context, Played};
use super::node::{Best, Node};
use super::picker::{Hints, Picker};
use super::worker::Searcher;
use super::{Observer, Reason, Skip, Task, Verdict};
use crate::chess::{Move, Position};
use crate::params;
use crate::score::{self, Bound, INFINITE, Score};

/// After this many moves, only recaptures and promotions are tried.
const MOVES_TRIED: i32 = 2;

/// A score that has seen only captures is believed by half where it goes beyond beta.
fn tempered(score: Score, beta: Score) -> Score {
    let is_proven = score::is_decisive(score) || score::is_decisive(beta);
    if score > beta && !is_proven { score.midpoint(beta) } else { score }
}

impl<O: Observer> Searcher<'_, O> {
    pub(super) fn quiesce(&mut self, position: &Position, task: Task) -> Result<Verdict, Stopped> {
        let node = &mut Node::new(position, task);
        if let Some(verdict) = self.enter(node) {
            return Ok(verdict);
        }
        let correction_keys = self.prefetch_corrections(node);
        if let Some(verdict) = self.probe_table(node) {
            return Ok(verdict);
        }
        self.evaluate(node, correction_keys);

        // Unless in check, the side to move may decline every capture.
        let stand_pat = Best { score: node.eval.map_or(-INFINITE, |eval| eval.estimate), mv: None };
        if stand_pat.score >= node.task.beta {
            self.store_stand_pat(node);
            return Ok(Reason::StandPat.gives(tempered(stand_pat.score, node.task.beta)));
        }
        if let Some(verdict) = self.find_mate_in_one(node) {
            return Ok(verdict);
        }
        node.task.alpha = node.task.alpha.max(stand_pat.score);

        let mut best = self.search_captures(node, stand_pat)?;
        if best.score == -INFINITE {
            return Ok(self.without_moves(node));
        }
        best.score = tempered(best.score, node.task.beta);
        let bound = if best.score >= node.task.beta { Bound::Lower } else { Bound::Upper };
        self.store(node, best, bound, 0);
        Ok(Reason::Searched.gives(best.score))
    }

    /// Tries the sound captures; in check, also every evasion until one avoids mate.
    #[inline(always)]
    fn search_captures(&mut self, node: &mut Node, mut best: Best) -> Result<Best, Stopped> {
        let position = node.position;
        let context = Context::new(position, &self.stack, node.task.ply);
        let mut picker = Picker::all(Hints { hash_move: node.hash_move, ..Hints::default() });
        if !position.in_check() {
            picker.keep_to_gains(-params::quiesce_exchange_loss());
        }
        let mut number = 0;
        while let Some((mv, source)) = picker.next(self.adviser(node, &context)) {
            number += 1;
            if let Some((rule, ceiling)) = self.hopeless_capture(node, mv, number) {
                self.observer.skipped(mv, rule);
                best.score = best.score.max(ceiling);
                continue;
            }
            self.prefetch_after(node, mv);
            let task = node.task.child(0, node.task.expected.of_first_child());
            let played = Played::new(position, mv);
            let score =
                self.after_move(node, played, |this, child| this.search_child(child, task))?;
            if self.accept(node, &mut best, mv, score) {
                self.observer.cut_off(mv, number, source);
                break;
            }
            if !score::is_loss(best.score) {
                picker.skip_quiets();
            }
        }
        Ok(best)
    }

    /// The rule by which a capture is not worth searching, and the most that it could score.
    #[inline(always)]
    fn hopeless_capture(&self, node: &Node, mv: Move, number: i32) -> Option<(Skip, Score)> {
        let (position, eval) = (node.position, node.eval?);
        let previous = self.stack.before(node.task.ply, 1).played;
        if previous.is_some_and(|previous| previous.mv.to() == mv.to()) || mv.promotion().is_some()
        {
            return None;
        }
        let ceiling = eval.corrected + params::quiesce_futility_margin();
        let verdict = if number > MOVES_TRIED {
            (Skip::LateMove, -INFINITE)
        } else if ceiling <= node.task.alpha && !position.exchange_gains(mv, 1) {
            (Skip::Futility, ceiling)
        } else {
            return None;
        };
        (!position.checks_directly(mv)).then_some(verdict)
    }
}
