//! The search of one node: fail-soft principal variation search, as a page of phases.

use std::ops::ControlFlow::{Break, Continue};

use super::control::Stopped;
use super::extend::ease_off;
use super::history::{Context, Played};
use super::learn::Failures;
use super::node::{Best, Node};
use super::picker::{Hints, Picker};
use super::reduce::Candidate;
use super::worker::Searcher;
use super::{Observer, Reason, Task, Verdict};
use crate::chess::{Move, Position};
use crate::score::{self, INFINITE, Score};

impl<O: Observer> Searcher<'_, O> {
    /// The value of `position` if it lies inside the task's window, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn search(&mut self, position: &Position, task: Task) -> Result<Score, Stopped> {
        self.observer.entered(position, &task);
        let verdict =
            if task.depth > 0 { self.visit(position, task) } else { self.quiesce(position, task) }?;
        self.observer.left(verdict);
        Ok(verdict.score)
    }

    fn visit(&mut self, position: &Position, task: Task) -> Result<Verdict, Stopped> {
        let node = &mut Node::new(position, task);
        if let Some(verdict) = self.enter(node) {
            return Ok(verdict);
        }
        let correction_keys = self.prefetch_corrections(node);
        if let Some(verdict) = self.probe_table(node) {
            return Ok(verdict);
        }
        if let Some(verdict) = self.probe_tablebases(node, correction_keys) {
            return Ok(verdict);
        }
        self.evaluate(node, correction_keys);
        self.compare_with_earlier_plies(node);
        self.adjust_depth(node);
        if let Some(verdict) = self.prune_node(node)? {
            return Ok(verdict);
        }
        let extension = match self.extend_hash_move(node)? {
            Break(verdict) => return Ok(verdict),
            Continue(plies) => plies,
        };
        self.offer_lesson(node)?;
        let Some(best) = self.search_moves(node, extension)? else {
            return Ok(self.without_moves(node));
        };
        self.learn_from_result(node, best);
        self.store_result(node, best);
        Ok(Reason::Searched.gives(best.score))
    }

    /// Tries the moves, likeliest first, until one reaches beta. `None` if there is no move.
    #[inline(always)]
    fn search_moves(&mut self, node: &mut Node, extension: i32) -> Result<Option<Best>, Stopped> {
        let (position, ply) = (node.position, node.task.ply);
        let context = Context::new(position, &self.stack, ply);
        let mut picker = Picker::all(self.hints(node));
        let mut failures = Failures::new();
        let mut best = Best { score: -INFINITE, mv: None };
        let mut number = 0;
        self.prepare_plies_ahead(ply);

        while let Some((mv, source)) = picker.next(self.adviser(node, &context)) {
            if Some(mv) == node.task.excluded || node.task.is_root() && !self.root.admits(mv) {
                continue;
            }
            number += 1;
            let played = Played::new(position, mv);
            let history = self.histories.of_move(position, &context, played);
            let extension = if Some(mv) == node.hash_move { extension } else { 0 };
            let depth = node.task.depth - 1 + extension;
            // The prior learnt from undecided games, so it cannot tell which moves mate.
            let odds = picker.odds().filter(|_| !self.is_hunting);
            let candidate = Candidate { played, number, history, odds, depth };

            // Until one move avoids a proven loss, skipping another could fake a mate.
            if !score::is_loss(best.score) && self.skips(node, &candidate, &mut picker) {
                continue;
            }
            self.prefetch_after(node, mv);
            let score = if node.task.is_root() {
                self.search_root_move(node, &candidate)?
            } else {
                self.search_move(node, &candidate, best.score)?
            };

            if self.accept(node, &mut best, mv, score) {
                self.observer.cut_off(mv, number, source);
                self.stack[ply].cutoffs += 1;
                break;
            }
            if best.mv == Some(mv) {
                ease_off(&mut node.task);
            } else {
                failures.note(played);
            }
            if !score::is_loss(best.score) {
                self.skip_hopeless_quiets(node, number, &mut picker);
            }
        }
        if let Some(mv) = best.mv {
            self.learn_from_best_move(node, &context, mv, &failures);
        }
        best.score = best.score.max(node.proven.0).min(node.proven.1);
        Ok((number > 0).then_some(best))
    }

    /// Takes a move's score into account, and says whether it reaches beta.
    #[inline(always)]
    pub(super) fn accept(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        mv: Move,
        score: Score,
    ) -> bool {
        best.score = best.score.max(score);
        if score <= node.task.alpha {
            return false;
        }
        best.mv = Some(mv);
        if node.task.is_pv() || node.task.is_root() {
            self.variations.extend(node.task.ply, mv);
        }
        if node.task.is_root() {
            self.note_root_leader(node, score);
        }
        if score < node.task.beta {
            node.task.alpha = score;
        }
        score >= node.task.beta
    }

    pub(super) fn hints(&self, node: &Node) -> Hints {
        let previous = self.stack.before(node.task.ply, 1).played;
        Hints {
            hash_move: node.hash_move,
            killer: self.stack[node.task.ply].killer,
            countermove: previous.and_then(|previous| self.histories.countermove(previous)),
        }
    }

    /// Killers and cutoff counts speak only of siblings and cousins.
    fn prepare_plies_ahead(&mut self, ply: usize) {
        self.stack[ply + 1].killer = None;
        self.stack[ply + 2].cutoffs = 0;
    }
}
