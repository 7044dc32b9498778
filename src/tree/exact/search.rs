//! Minimax, alpha-beta, PVS, MTD(f) and SSS*, with nothing pruned, reduced or extended.

use super::GameTree;
use super::table::{Bounds, Question, Table};
use crate::score::{DRAW, INFINITE, Score};
use crate::search::{NodeType, Reason, Task};
use crate::tree::limits::MOST_NODES;
use crate::tree::record::{Ending, Recorder, Step};
use crate::tree::{Algorithm, Finding, Refusal, Request};

pub fn solve<G: GameTree>(
    tree: G,
    request: &Request,
    recorder: &mut Recorder,
) -> Result<Finding, Refusal> {
    let algorithm = request.algorithm;
    let deepens = G::REWARDS_DEEPENING && algorithm != Algorithm::Minimax;
    let mut solver = Solver { tree, algorithm, recorder, table: Table::new(), best: None };
    let mut score = DRAW;
    for depth in (if deepens { 1 } else { request.depth })..=request.depth {
        let guess = request.guess.filter(|_| depth == request.depth).unwrap_or(score);
        score = solver.iterate(depth, guess)?;
    }
    Ok(Finding { score, best: solver.best.map(Into::into) })
}

struct Solver<'a, 'b, G: GameTree> {
    tree: G,
    algorithm: Algorithm,
    recorder: &'a mut Recorder<'b>,
    table: Table<G::Move>,
    /// The last move to get above alpha at the root.
    best: Option<G::Move>,
}

impl<G: GameTree> Solver<'_, '_, G> {
    fn iterate(&mut self, depth: i32, guess: Score) -> Result<Score, Refusal> {
        self.recorder.begin_iteration(depth);
        self.table.forget_bounds();
        match self.algorithm {
            Algorithm::Mtdf => self.close_in(depth, guess),
            Algorithm::Sss => self.close_in(depth, INFINITE),
            _ => {
                let root = Task::zero_window(INFINITE, depth, 0, NodeType::Pv);
                self.search(Step::Root, Task { alpha: -INFINITE, ..root })
            }
        }
    }

    /// Zero-window searches, each at the bound that the last one found, until the bounds meet.
    fn close_in(&mut self, depth: i32, mut guess: Score) -> Result<Score, Refusal> {
        let mut bounds = Bounds::UNKNOWN;
        while bounds.lower < bounds.upper {
            let beta = guess.max(bounds.lower + 1);
            let expected = if beta == bounds.upper { NodeType::All } else { NodeType::Cut };
            guess = self.search(Step::Root, Task::zero_window(beta, depth, 0, expected))?;
            bounds.narrow(guess, beta - 1, beta);
        }
        Ok(guess)
    }

    fn search(&mut self, step: Step, task: Task) -> Result<Score, Refusal> {
        if self.recorder.total_nodes() >= MOST_NODES {
            return Err(Refusal::Unfinished);
        }
        self.recorder.enter(step, self.tree.spot(), &task);
        let (score, ending) = self.visit(task)?;
        self.recorder.leave(self.tree.spot(), score, ending);
        Ok(score)
    }

    fn visit(&mut self, task: Task) -> Result<(Score, Ending), Refusal> {
        if let Some(verdict) = self.tree.dead_end() {
            return Ok((verdict.score, Ending::Search(verdict.reason)));
        }
        let is_minimax = self.algorithm == Algorithm::Minimax;
        if let Some(rule) = self.tree.draw().filter(|_| !task.is_root()) {
            // Minimax leaves nothing out, even where the value is known. Perft plays on here too.
            if is_minimax && task.depth > 0 {
                self.minimax(task)?;
            }
            return Ok((DRAW, Ending::Search(rule)));
        }
        if task.depth == 0 {
            Ok((self.tree.evaluate(), Ending::Horizon))
        } else if is_minimax {
            Ok((self.minimax(task)?, Ending::Search(Reason::Searched)))
        } else {
            self.recall_or_search(task)
        }
    }

    fn minimax(&mut self, task: Task) -> Result<Score, Refusal> {
        let mut best = -INFINITE;
        for (mv, _) in self.tree.moves(None, task.depth) {
            self.tree.play(mv);
            let score = -self.search(mv.into(), task.child(task.depth - 1, NodeType::Pv))?;
            self.tree.take_back();
            if score > best && task.is_root() {
                self.best = Some(mv);
            }
            best = best.max(score);
        }
        Ok(best)
    }

    fn recall_or_search(&mut self, task: Task) -> Result<(Score, Ending), Refusal> {
        let (position, history) = (self.tree.key(), self.tree.history_key(task.depth));
        let question = Question { position, history, depth: task.depth };
        let (known, hint) = self.table.probe(question);
        self.recorder.probe(known.is_some() || hint.is_some());
        let mut bounds = known.unwrap_or(Bounds::UNKNOWN);
        if let Some(score) = bounds.answer(task.alpha, task.beta).filter(|_| !task.is_root()) {
            return Ok((score, Ending::Search(Reason::Table)));
        }
        let (score, best_move) = self.alpha_beta(task, hint)?;
        bounds.narrow(score, task.alpha, task.beta);
        self.table.store(question, bounds, best_move);
        if task.is_root() {
            self.best = best_move.or(self.best);
        }
        Ok((score, Ending::Search(Reason::Searched)))
    }

    /// The fail-soft score, and the best move if one got above alpha.
    fn alpha_beta(
        &mut self,
        mut task: Task,
        hint: Option<G::Move>,
    ) -> Result<(Score, Option<G::Move>), Refusal> {
        let (mut best, mut best_move) = (-INFINITE, None);
        for ((mv, supplier), number) in self.tree.moves(hint, task.depth).into_iter().zip(1..) {
            self.tree.play(mv);
            let score = self.search_child(mv.into(), task, number == 1)?;
            self.tree.take_back();
            best = best.max(score);
            if score > task.alpha {
                (task.alpha, best_move) = (score, Some(mv));
            }
            if score >= task.beta {
                self.tree.note_cutoff(mv, task.depth);
                self.recorder.cut_off(mv.into(), number, supplier);
                break;
            }
        }
        Ok((best, best_move))
    }

    fn search_child(&mut self, step: Step, task: Task, is_first: bool) -> Result<Score, Refusal> {
        let depth = task.depth - 1;
        let mut expected =
            if is_first { task.expected.of_first_child() } else { task.expected.of_later_child() };
        if self.algorithm == Algorithm::Pvs && !is_first {
            let score = -self.search(step, task.scout(task.alpha + 1, depth, expected))?;
            // At the horizon the score is exact whatever the window.
            if score <= task.alpha || score >= task.beta || depth == 0 {
                return Ok(score);
            }
            expected = NodeType::Pv;
        }
        Ok(-self.search(step, task.child(depth, expected))?)
    }
}
