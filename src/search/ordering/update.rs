//! History updates: which moves get a bonus or a malus, and when.

use arrayvec::ArrayVec;

use super::history::HistoryContext;
use crate::chess::Move;
use crate::params;
use crate::score::Score;
use crate::search::candidate::Candidate;
use crate::search::node::{Best, Node};
use crate::search::played::Played;
use crate::search::searcher::Searcher;
use crate::search::{NodeType, Observer};

/// The first moves that were searched at a node without becoming its best.
#[derive(Default)]
pub struct TriedMoves(ArrayVec<Played, 32>);

impl TriedMoves {
    #[inline(always)]
    pub fn push(&mut self, played: Played) {
        if !self.0.is_full() {
            self.0.push(played);
        }
    }
}

fn bonus(depth: i32) -> i32 {
    (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
        .min(params::history_bonus_cap())
}

fn malus(depth: i32) -> i32 {
    (params::history_malus_per_depth() * depth - params::history_malus_offset())
        .min(params::history_malus_cap())
}

impl<O: Observer> Searcher<'_, O> {
    /// A bonus for the best move and a malus for the others. Quiet moves get none for losing to a
    /// capture.
    #[inline(always)]
    pub(in crate::search) fn update_histories(
        &mut self,
        node: &Node,
        context: &HistoryContext,
        mv: Move,
        tried: &TriedMoves,
    ) {
        let (position, args) = (node.position, node.args);
        let best = Played::new(position, mv);
        if mv.is_noisy() {
            self.histories.update_noisy(position, best, bonus(args.depth));
        } else {
            self.histories.update_quiet(context, best, bonus(args.depth));
            self.stack[args.ply].killer = Some(mv);
            if let Some(previous) = self.stack.before(args.ply, 1).played {
                self.histories.set_countermove(previous, mv);
            }
        }
        for (index, &other) in (0..).zip(&tried.0) {
            // Graded malus: a move that was expected to fail is blamed less for it.
            let malus = malus(args.depth) * 256 / (256 + params::history_malus_decay() * index);
            if other.mv.is_noisy() {
                self.histories.update_noisy(position, other, -malus);
            } else if mv.is_quiet() {
                self.histories.update_quiet(context, other, -malus);
            }
        }
    }

    #[inline(always)]
    pub(in crate::search) fn update_move_correction(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        score: Score,
    ) {
        if params::use_move_correction() {
            let corrections = &mut self.histories.own.move_corrections;
            corrections.update(node, candidate.played, candidate.logit, score > node.args.alpha);
        }
    }

    /// Prior countermove bonus: an unexpected fail low means that the opponent's move was good.
    #[inline(always)]
    pub(in crate::search) fn update_history_after_fail_low(&mut self, node: &Node, best: Best) {
        let args = node.args;
        if best.mv.is_none()
            && args.excluded.is_none()
            && args.expected != NodeType::All
            && let Some(previous) = self.stack.before(args.ply, 1).played
            && previous.mv.is_quiet()
            && params::use_fail_low_history()
        {
            let context = HistoryContext::new(node, &self.stack, args.ply - 1);
            let bonus = bonus(args.depth) * params::history_fail_low_percent() / 100;
            self.histories.update_quiet(&context, previous, bonus);
        }
    }

    /// Eval-based history: the opponent's quiet move is credited with its change of the static eval.
    #[inline(always)]
    pub(in crate::search) fn update_history_from_eval(&mut self, node: &Node) {
        if let Some(delta) = node.eval_delta
            && let Some(previous) = self.stack.before(node.args.ply, 1).played
            && previous.mv.is_quiet()
            && node.args.excluded.is_none()
            && params::use_eval_history()
        {
            let cap = params::history_eval_cap();
            let their_gain = (-delta).clamp(-cap, cap) + params::history_eval_offset();
            self.histories.update_butterfly(previous, their_gain * params::history_eval_weight());
        }
    }
}
