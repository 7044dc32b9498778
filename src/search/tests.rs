//! Single techniques, each called on one node. The piece-square tables evaluate, so that a new net
//! changes nothing here.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use fastrand::Rng;

use super::node::{Best, Node};
use super::ordering::{HistoryContext, MovePicker, SpecialMoves};
use super::played::Played;
use super::searcher::Searcher;
use super::*;
use crate::chess::{Game, Move, Position};
use crate::engine::openings::{random_walk, start_position};
use crate::eval::Evaluation;
use crate::params;
use crate::score::{Bound, Score};
use crate::tt::TranspositionTable;

const PLY: usize = 2;

/// Runs `test` on a searcher that stands on `position`, a little way into a deep iteration.
fn at<T>(position: &Position, test: impl FnOnce(&mut Searcher<Unobserved>) -> T) -> T {
    let tt = Arc::new(TranspositionTable::new(1).unwrap());
    let job = Job::alone(Game::new(position.clone()), Limits::default(), Settings::default(), tt);
    let (mut worker, observer) = (Worker::new(Evaluation::Tables).unwrap(), &mut Unobserved);
    let mut searcher = worker.searcher(&job, Role::Main { report: &|_| {} }, observer);
    searcher.root_depth = 20;
    searcher.stack[PLY - 1].played = Some(Played::new(position, position.legal_moves()[0]));
    test(&mut searcher)
}

/// A cut node that has been through the TT probe and the static evaluation.
fn cut_node<'a>(
    searcher: &mut Searcher<Unobserved>,
    position: &'a Position,
    beta: Score,
    depth: i32,
) -> Node<'a> {
    let mut node = Node::new(position, SearchArgs::zero_window(beta, depth, PLY, NodeType::Cut));
    searcher.prefetch_corrections(&mut node);
    assert!(searcher.probe_tt(&mut node).is_none());
    searcher.evaluate(&mut node);
    node
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

#[test]
fn only_a_tt_move_that_stands_alone_is_extended_and_two_good_moves_are_a_multi_cut() {
    let singular = |fen: &str, tt_move: &str, tt_score, beta| {
        let position = position(fen);
        at(&position, |searcher| {
            let node = cut_node(searcher, &position, beta, 10);
            let best = Best { score: tt_score, mv: position.parse_uci(tt_move) };
            searcher.store(&node, best, Bound::Lower, 9);
            let node = cut_node(searcher, &position, beta, 10);
            searcher.singular_extension(&node).unwrap().map_break(|result| result.reason)
        })
    };
    let one_recapture = "4k3/pp3ppp/8/8/3q4/2P5/PP3PPP/4K3 w";
    assert!(matches!(singular(one_recapture, "c3d4", 50, 0), Continue(2..)));
    let two_recaptures = "4k3/pp3ppp/8/8/3q4/2P1P3/PP3PPP/4K3 w";
    assert_eq!(singular(two_recaptures, "c3d4", 100, 0), Break(Reason::MultiCut));
    assert!(matches!(singular(two_recaptures, "c3d4", 100, 900), Continue(..0)));
}

fn pruned_by(fen: &str, beta: Score, depth: i32) -> Option<Reason> {
    let position = position(fen);
    at(&position, |searcher| {
        let node = cut_node(searcher, &position, beta, depth);
        searcher.prune_node(&node).unwrap().map(|result| result.reason)
    })
}

#[test]
fn probcut_needs_a_capture_that_holds_in_a_search() {
    let free_rook = "6k1/5ppp/8/8/r7/8/5PPP/R5K1 w";
    assert_eq!(pruned_by(free_rook, 100, 8), Some(Reason::ProbCut));
    assert_eq!(pruned_by(free_rook, 100, params::probcut_min_depth() - 1), None);
    // SEE and qsearch like Rxa4, but it allows a back-rank mate.
    let poisoned_queen = "4r1k1/5ppp/8/8/q7/8/5PPP/R5K1 w";
    assert_eq!(pruned_by(poisoned_queen, -600, 8), None);
}

#[test]
fn null_move_verification_sees_a_zugzwang() {
    // The only move loses the bishop, and White threatens nothing.
    let zugzwang = "R2bk3/8/4K3/8/8/8/8/8 b";
    let depth = params::nmp_verify_depth();
    assert_eq!(pruned_by(zugzwang, -450, depth - 1), Some(Reason::NullMove));
    assert_eq!(pruned_by(zugzwang, -450, depth), None);
    let spare_move = "R2bk3/7p/4K3/8/8/8/8/8 b";
    assert_eq!(pruned_by(spare_move, -450, depth), Some(Reason::NullMove));
}

#[test]
fn an_advantage_counts_for_more_among_many_pieces_and_for_less_among_few() {
    let scale = |fen| {
        let position = position(fen);
        let eval = at(&position, |searcher| cut_node(searcher, &position, 0, 8).eval.unwrap());
        f64::from(eval.corrected) / f64::from(eval.raw)
    };
    assert!(scale("rnbqkbnr/pppp1ppp/8/8/8/8/PPPPPPPP/RNBQKBNR w") > 1.05);
    assert!(scale("4k3/pppp1ppp/8/8/8/8/PPPPPPPP/4K3 w") < 0.95);
}

#[test]
fn correction_history_learns_the_error_of_quiet_results_only() {
    let position = position("4k3/pp3ppp/8/8/3n4/2P5/PP3PPP/1N2K3 w");
    let correction_after = |mv: &str, error: Score, beta: Score| {
        at(&position, |searcher| {
            let scaled = cut_node(searcher, &position, 0, 8).eval.unwrap().scaled;
            for _ in 0..50 {
                let node = cut_node(searcher, &position, scaled + beta, 8);
                let best = Best { score: scaled + error, mv: position.parse_uci(mv) };
                searcher.update_correction_history(&node, best);
            }
            cut_node(searcher, &position, 0, 8).eval.unwrap().corrected - scaled
        })
    };
    // The results are bounds, so the last step may go past them.
    assert!((60..100).contains(&correction_after("b1d2", 60, 60)));
    assert!((-100..=-60).contains(&correction_after("none", -60, 0)));
    assert_eq!(correction_after("c3d4", 60, 60), 0, "a capture");
    assert_eq!(correction_after("b1d2", -60, -60), 0, "a lower bound below the evaluation");
    assert_eq!(correction_after("none", 60, 100), 0, "an upper bound above it");
}

#[test]
fn the_picker_gives_every_legal_move_once() {
    const FIFTEEN_QUEENS: &str = "K3QQ2/2Q4Q/Q4Q2/3Q4/1Q4Q1/4Q3/ppQ4Q/kb2QQ1Q w";
    let rng = &mut Rng::with_seed(1);
    let mut seen_quiets = Vec::new();
    at(&Position::start(), |searcher| {
        let many_moves = Position::from_fen(FIFTEEN_QUEENS).unwrap();
        let starts: Vec<_> =
            (0..20).map(|_| start_position(0.5, rng)).chain([many_moves]).collect();
        for start in starts {
            let games: Vec<_> = random_walk(start, rng).take(150).collect();
            for position in games.iter().map(Game::position) {
                let mut legal = position.legal_moves().to_vec();
                seen_quiets.extend(legal.iter().filter(|mv| mv.is_quiet()));
                // These are often illegal here, or equal to each other.
                let recent = &seen_quiets[seen_quiets.len().saturating_sub(100)..];
                let [killer, countermove] = [(); 2].map(|()| rng.choice(recent).copied());
                let tt_move = rng.choice(&legal).copied().filter(|_| rng.bool());
                let node = Node::new(position, SearchArgs::zero_window(0, 5, PLY, NodeType::Cut));
                let context = HistoryContext::new(&node, &searcher.stack, PLY);
                let mut picker = MovePicker::new(SpecialMoves { tt_move, killer, countermove });
                let mut given: Vec<Move> = Vec::new();
                while let Some((mv, _)) = picker.next(searcher.scorer(&node, &context)) {
                    given.push(mv);
                }
                assert!(tt_move.is_none_or(|mv| given[0] == mv));
                given.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(given, legal, "{}", position.to_fen());
            }
        }
    });
}

#[test]
fn a_root_move_that_fails_high_is_played_though_the_search_stops_before_its_research() {
    /// Stops the search as soon as a later move fails high at the root, and notes that move.
    struct StopAtFailHigh<'a> {
        job: &'a Job,
        open_nodes: usize,
        failed_high: Option<Move>,
    }

    impl Observer for StopAtFailHigh<'_> {
        fn entered(&mut self, _: &Position, _: &SearchArgs) {
            self.open_nodes += 1;
        }

        fn left(&mut self, _: NodeResult) {
            self.open_nodes -= 1;
        }

        fn cut_off(&mut self, mv: Move, number: i32, _: MoveSource) {
            if self.open_nodes == 1 && number > 1 && self.job.control.totals().nodes > 2_000 {
                self.failed_high = Some(mv);
                self.job.control.signals.stop();
            }
        }
    }

    for driver in [Driver::Pvs, Driver::Mtdf, Driver::Sss] {
        let roots = crate::engine::bench::positions().flat_map(|parent| {
            parent.legal_moves().into_iter().take(8).map(move |mv| parent.play(mv))
        });
        let stops = roots.filter(|root| root.count_legal_moves() > 0).filter(|root| {
            let limits = Limits { nodes: Some(60_000), ..Limits::default() };
            let tt = Arc::new(TranspositionTable::new(4).unwrap());
            let job = Job::alone(
                Game::new(root.clone()),
                limits,
                Settings { driver, ..Settings::default() },
                tt,
            );
            let mut observer = StopAtFailHigh { job: &job, open_nodes: 0, failed_high: None };
            let mut worker = Worker::new(Evaluation::Tables).unwrap();
            let analysis = worker.search(&job, Role::Main { report: &|_| {} }, &mut observer);
            let played = analysis.lines[0].first_move();
            observer.failed_high.inspect(|&mv| assert_eq!(played, mv, "{driver:?}")).is_some()
        });
        assert_eq!(stops.take(3).count(), 3, "{driver:?}");
    }
}
