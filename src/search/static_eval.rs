//! The static evaluation of a node, its correction, and its trend along the line.

use super::Observer;
use super::contexts::Contexts;
use super::desperado::has_desperado;
use super::node::{Best, Node, StaticEval};
use super::searcher::Searcher;
use crate::chess::{FIFTY_MOVE_PLIES, Move};
use crate::eval::endings::{self, Knowledge};
use crate::eval::material_scale;
use crate::params;
use crate::score::{self, MAX_EVAL, Score};

/// Fifty-move scaling: an advantage that makes no progress is worth less and less.
#[inline(always)]
fn scale_by_fifty_move_count(eval: Score, halfmove_clock: u16) -> Score {
    if !params::use_fifty_move_scaling() {
        return eval;
    }
    let plies = Score::from(halfmove_clock.min(FIFTY_MOVE_PLIES));
    let idle = (plies - params::fifty_move_scale_start()).max(0);
    eval * (params::fifty_move_scale_plies() - idle) / params::fifty_move_scale_plies()
}

impl<O: Observer> Searcher<'_, O> {
    /// Comes before the TT probe, so that the two cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch_corrections(&self, node: &mut Node) {
        node.contexts = Contexts::new(node.position, &self.stack, node.args.ply);
        self.corrections.prefetch(node);
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            return;
        }
        let raw = node.entry.map_or_else(|| self.evaluator.evaluate(position), |entry| entry.eval);
        let scaled = if self.job.settings.material_scaling {
            material_scale::apply(raw, position)
        } else {
            raw
        };
        let damped = scale_by_fifty_move_count(scaled, position.halfmove_clock());
        let draw = || self.draw_score(node.args.ply);
        let mut corrected =
            match endings::knowledge(position).filter(|_| params::use_known_endings()) {
                Some(Knowledge::Draw) => draw(),
                Some(Knowledge::Score(score)) => score,
                None => (damped + self.corrections.of(node)).clamp(-MAX_EVAL, MAX_EVAL),
            };
        // The perpetual is taken for granted, and the search must find the escape from it.
        node.has_desperado = has_desperado(position);
        if node.has_desperado {
            corrected = corrected.max(draw());
        }
        let better_guess = node.entry.filter(|entry| {
            node.args.excluded.is_none()
                && !score::is_decisive(entry.score)
                && entry.settles(corrected)
        });
        let estimate = better_guess.map_or(corrected, |entry| entry.score);
        node.eval = Some(StaticEval { raw, scaled, corrected, estimate });
    }

    /// Sets `improving` and `eval_delta`.
    #[inline(always)]
    pub(super) fn compare_with_earlier_evals(&mut self, node: &mut Node) {
        let ply = node.args.ply;
        self.stack[ply].eval = node.eval.map(|eval| eval.corrected);
        let Some(eval) = self.stack[ply].eval else { return };
        let own_earlier = self.stack.before(ply, 2).eval.or(self.stack.before(ply, 4).eval);
        node.improving = own_earlier.is_none_or(|earlier| eval > earlier);
        node.eval_delta = self.stack.before(ply, 1).eval.map(|before| eval + before);
    }

    /// A capture's gain is no error of the evaluation, and a bound shows an error one way only.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, best: Best) {
        if let Some(eval) = node.eval
            && params::use_correction_history()
            && node.args.excluded.is_none()
            && best.mv.is_none_or(Move::is_quiet)
            && !score::is_decisive(best.score)
            && best.bound(node.args.beta).settles(best.score, eval.corrected)
        {
            self.corrections.update(node, best.score - eval.corrected);
        }
    }
}
