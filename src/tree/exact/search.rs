//! Minimax, alpha-beta, PVS, MTD(f) and SSS*, with nothing pruned, reduced or extended.

use super::GameTree;
use super::tt::{Bounds, Entry, Question, Tt};
use crate::score::{DRAW, INFINITE, Score};
use crate::search::{NodeType, Reason, SearchArgs};
use crate::tree::limits::MAX_NODES;
use crate::tree::record::{Ending, Evidence, Recorder, Step};
use crate::tree::{Algorithm, Finding, Refusal, Request};

pub fn solve<G: GameTree>(
    tree: G,
    request: &Request,
    recorder: &mut Recorder,
) -> Result<Finding, Refusal> {
    let algorithm = request.algorithm;
    let deepens = G::REWARDS_DEEPENING && algorithm != Algorithm::Minimax;
    let mut solver = Solver { tree, algorithm, recorder, tt: Tt::new(), best: None };
    let mut score = DRAW;
    for depth in (if deepens { 1 } else { request.depth })..=request.depth {
        let guess = request.guess.filter(|_| depth == request.depth).unwrap_or(score);
        score = solver.iterate(depth, guess)?;
    }
    // Reading off the PV is no part of the search, so a recorder of its own counts it.
    let Solver { tree, tt, best, .. } = solver;
    let recorder = &mut Recorder::new(request, &|_| {});
    let reader = Solver { tree, algorithm: Algorithm::Alphabeta, recorder, tt, best };
    Ok(Finding { score, pv: reader.principal_variation(score, request.depth)? })
}

struct Solver<'a, 'b, G: GameTree> {
    tree: G,
    algorithm: Algorithm,
    recorder: &'a mut Recorder<'b>,
    tt: Tt<G::Move>,
    /// The last move to get above alpha at the root.
    best: Option<G::Move>,
}

impl<G: GameTree> Solver<'_, '_, G> {
    fn iterate(&mut self, depth: i32, guess: Score) -> Result<Score, Refusal> {
        self.recorder.begin_iteration(depth);
        self.tt.forget_bounds();
        match self.algorithm {
            Algorithm::Mtdf => self.close_in(depth, guess),
            Algorithm::Sss => self.close_in(depth, INFINITE),
            _ => {
                let root = SearchArgs::zero_window(INFINITE, depth, 0, NodeType::Pv);
                self.search(Step::Root, SearchArgs { alpha: -INFINITE, ..root })
            }
        }
    }

    /// Zero-window searches, each at the bound that the last one found, until the bounds meet.
    fn close_in(&mut self, depth: i32, mut guess: Score) -> Result<Score, Refusal> {
        let mut bounds = Bounds::UNKNOWN;
        while bounds.lower < bounds.upper {
            let beta = guess.max(bounds.lower + 1);
            let expected = if beta == bounds.upper { NodeType::All } else { NodeType::Cut };
            guess = self.search(Step::Root, SearchArgs::zero_window(beta, depth, 0, expected))?;
            bounds.narrow(guess, beta - 1, beta);
        }
        Ok(guess)
    }

    /// Follows the moves that proved each lower bound, which gives a whole PV after zero windows
    /// and TT cutoffs too. Minimax stores none and a full TT loses some: a search finds those.
    fn principal_variation(mut self, mut score: Score, depth: i32) -> Result<Vec<Step>, Refusal> {
        let (mut pv, mut next) = (Vec::new(), self.best);
        while let Some(mv) = next {
            pv.push(mv.into());
            self.tree.play(mv);
            score = -score;
            let depth = depth - pv.len() as i32;
            if depth == 0 || self.tree.dead_end().is_some() || self.tree.draw().is_some() {
                break;
            }
            let (entry, tt_move) = self.tt.probe(self.question(depth));
            next = match entry {
                Some(Entry { bounds, proof }) if bounds.lower == score => proof,
                _ => {
                    let args = SearchArgs::zero_window(score, depth, pv.len(), NodeType::Cut);
                    self.alpha_beta(args, tt_move)?.1
                }
            };
        }
        Ok(pv)
    }

    fn question(&self, depth: i32) -> Question {
        Question { position: self.tree.key(), history: self.tree.history_key(depth), depth }
    }

    fn search(&mut self, step: Step, args: SearchArgs) -> Result<Score, Refusal> {
        if self.recorder.total_nodes() >= MAX_NODES {
            return Err(Refusal::Unfinished);
        }
        self.recorder.enter(step, self.tree.spot(), &args);
        let (score, ending) = self.visit(args)?;
        self.recorder.leave(self.tree.spot(), score, ending);
        Ok(score)
    }

    fn visit(&mut self, args: SearchArgs) -> Result<(Score, Ending), Refusal> {
        if let Some(result) = self.tree.dead_end() {
            return Ok((result.score, Ending::Search(result.reason)));
        }
        let is_minimax = self.algorithm == Algorithm::Minimax;
        if let Some(rule) = self.tree.draw().filter(|_| !args.is_root()) {
            // Minimax leaves nothing out, even where the value is known. Perft plays on here too.
            if is_minimax && args.depth > 0 {
                self.minimax(args)?;
            }
            return Ok((DRAW, Ending::Search(rule)));
        }
        if args.depth == 0 {
            Ok((self.tree.evaluate(), Ending::Horizon))
        } else if is_minimax {
            Ok((self.minimax(args)?, Ending::Search(Reason::Searched)))
        } else {
            self.recall_or_search(args)
        }
    }

    fn minimax(&mut self, args: SearchArgs) -> Result<Score, Refusal> {
        let mut best = -INFINITE;
        for (mv, _) in self.tree.moves(None, args.depth) {
            self.tree.play(mv);
            let score = -self.search(mv.into(), args.child(args.depth - 1, NodeType::Pv))?;
            self.tree.take_back();
            if score > best && args.is_root() {
                self.best = Some(mv);
            }
            best = best.max(score);
        }
        Ok(best)
    }

    fn recall_or_search(&mut self, args: SearchArgs) -> Result<(Score, Ending), Refusal> {
        let question = self.question(args.depth);
        let (known, tt_move) = self.tt.probe(question);
        self.recorder.probe(known.is_some() || tt_move.is_some());
        let mut bounds = known.map_or(Bounds::UNKNOWN, |entry| entry.bounds);
        if let Some(score) = bounds.answer(args.alpha, args.beta).filter(|_| !args.is_root()) {
            let best = known.and_then(|entry| entry.proof).map(Into::into);
            self.recorder.note(Evidence::TtEntry { best, depth: args.depth });
            return Ok((score, Ending::Search(Reason::Table)));
        }
        let (score, best_move) = self.alpha_beta(args, tt_move)?;
        bounds.narrow(score, args.alpha, args.beta);
        self.tt.store(question, bounds, best_move);
        if args.is_root() {
            self.best = best_move.or(self.best);
        }
        Ok((score, Ending::Search(Reason::Searched)))
    }

    /// The fail-soft score, and the best move if one got above alpha.
    fn alpha_beta(
        &mut self,
        mut args: SearchArgs,
        tt_move: Option<G::Move>,
    ) -> Result<(Score, Option<G::Move>), Refusal> {
        let (mut best, mut best_move) = (-INFINITE, None);
        for ((mv, supplier), number) in self.tree.moves(tt_move, args.depth).into_iter().zip(1..) {
            self.tree.play(mv);
            let score = self.search_child(mv.into(), args, number == 1)?;
            self.tree.take_back();
            best = best.max(score);
            if score > args.alpha {
                (args.alpha, best_move) = (score, Some(mv));
            }
            if score >= args.beta {
                self.tree.note_cutoff(mv, args.depth);
                self.recorder.cut_off(mv.into(), number, supplier);
                break;
            }
        }
        Ok((best, best_move))
    }

    fn search_child(
        &mut self,
        step: Step,
        args: SearchArgs,
        is_first: bool,
    ) -> Result<Score, Refusal> {
        let depth = args.depth - 1;
        let mut expected =
            if is_first { args.expected.of_first_child() } else { args.expected.of_later_child() };
        if self.algorithm == Algorithm::Pvs && !is_first {
            let score =
                -self.search(step, args.zero_window_child(args.alpha + 1, depth, expected))?;
            // At the horizon the score is exact whatever the window.
            if score <= args.alpha || score >= args.beta || depth == 0 {
                return Ok(score);
            }
            expected = NodeType::Pv;
        }
        Ok(-self.search(step, args.child(depth, expected))?)
    }
}
