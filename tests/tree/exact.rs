//! What exact mode promises.

use fastrand::Rng;
use rookery::internals::chess::{CastlingStyle, Position, perft};
use rookery::internals::engine::openings::random_walk;
use rookery::internals::tree::Algorithm::{self, Alphabeta, Minimax, Mtdf, Pvs, Sss};
use rookery::internals::tree::{Order, Ordering, Report, Request, Subject, Uniform};

use crate::support::{KIWIPETE, chess, exact, position, report};

const PRUNING: [Algorithm; 4] = [Alphabeta, Pvs, Mtdf, Sss];

fn uniform(branching: u8, order: Order, seed: u64) -> Subject {
    Subject::Uniform(Uniform { branching, order, seed })
}

/// Checks the four against minimax, each with some random ordering, and returns their reports.
fn assert_agreement(subject: &Subject, depth: i32, random: &mut Rng) -> [Report; 4] {
    let truth = report(&exact(subject, Minimax, depth)).score;
    PRUNING.map(|algorithm| {
        let mut names = Ordering::ALL.names();
        names.retain(|_| random.bool());
        let request = Request {
            ordering: names.join(",").parse().unwrap(),
            guess: random.bool().then(|| truth + random.i32(-300..300)),
            ..exact(subject, algorithm, depth)
        };
        let found = report(&request);
        assert_eq!(found.score, truth, "{request:?}");
        found
    })
}

#[test]
fn all_five_agree_in_random_positions_and_name_a_move_with_that_value() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..25 {
        let plies = random.usize(..120);
        let Some(game) = random_walk(Position::start(), random).nth(plies) else {
            continue;
        };
        let root = game.position();
        for found in assert_agreement(&chess(root, ""), 3, random) {
            let reply = report(&exact(&chess(root, &found.best_move.unwrap()), Minimax, 2));
            assert_eq!(found.mate.is_some(), reply.mate.is_some());
            assert!(found.mate.is_some() || found.score == -reply.score, "{}", root.to_fen());
        }
    }
}

/// With few moves, the search goes deep enough to meet one position after different histories.
#[test]
fn all_five_agree_where_draws_depend_on_the_path() {
    let boards = [
        "k7/2p5/1pPp4/1P1P4/8/8/8/7K",
        "7k/8/8/p1p1p3/P1P1P3/8/8/K7",
        "k7/8/8/8/8/p7/P6P/K7",
        "kb6/p1p5/P1P5/8/8/8/7P/6K1",
        "7k/6p1/8/8/8/8/1P6/K7",
    ];
    let random = &mut Rng::with_seed(2);
    let (mut repetitions, mut tt_cutoffs) = (0, 0);
    for board in boards.repeat(12) {
        let clock = if random.bool() { random.u32(88..=97) } else { 0 };
        let start = position(&format!("{board} {} - - {clock} 60", ["w", "b"][random.usize(..2)]));
        let (mut now, mut moves) = (start.clone(), String::new());
        for _ in 0..random.usize(..7) {
            let Some(&mv) = random.choice(now.legal_moves().iter()) else { break };
            moves += &format!("{} ", mv.to_uci(CastlingStyle::Standard));
            now = now.play(mv);
        }
        for found in assert_agreement(&chess(&start, &moves), random.i32(5..=7), random) {
            repetitions += found.statistics.repetitions;
            tt_cutoffs += found.statistics.tt.cutoffs;
        }
    }
    assert!(repetitions > 0 && tt_cutoffs > 0);
}

#[test]
fn exact_mode_knows_mates_and_draws() {
    let value = |fen, depth| report(&exact(&chess(&position(fen), ""), Mtdf, depth));
    let on_the_last_move = value("4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88", 3);
    assert_eq!(on_the_last_move.mate, Some(1));
    assert_eq!(on_the_last_move.best_move.unwrap(), "e8h8");
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 0 80", 3).mate, Some(2));
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 98 80", 3).score, 0);
}

#[test]
fn the_leaves_of_minimax_are_those_of_perft_even_past_draws_and_mates() {
    for (fen, depth) in [
        (KIWIPETE, 3),
        ("k7/8/2K5/8/8/8/8/7R w - - 0 80", 4),
        ("k7/8/2K5/8/8/8/8/7R w - - 98 80", 4),
        ("k7/8/8/8/8/8/1p6/K1N5 w - - 0 1", 4),
        ("k7/8/8/p7/P7/8/8/7K w - - 0 1", 7),
    ] {
        let leaves = report(&exact(&chess(&position(fen), ""), Minimax, depth)).statistics.leaves;
        assert_eq!(Some(leaves), perft(&position(fen), depth as u32, &|| true), "{fen}");
    }
}

#[test]
fn alpha_beta_visits_the_minimal_tree_at_best_and_the_whole_tree_at_worst() {
    let shapes = (2..=5).flat_map(|branching| (1..=6).map(move |depth| (branching, depth)));
    for (branching, depth) in shapes.chain([(2, 14), (35, 3)]) {
        let search = |order| report(&exact(&uniform(branching, order, 7), Alphabeta, depth));
        let power = |exponent: i32| u64::from(branching).pow(exponent as u32);
        let best = search(Order::Best);
        assert_eq!(best.statistics.leaves, power((depth + 1) / 2) + power(depth / 2) - 1);
        assert_eq!(best.minimal_tree.ratio, 1.0);
        let types = best.statistics.node_types;
        assert_eq!(types.pv.pv + types.cut.cut + types.all.all, best.statistics.nodes);
        assert_eq!(search(Order::Worst).statistics.leaves, power(depth));
    }
}

#[test]
fn all_five_agree_on_synthetic_trees() {
    let random = &mut Rng::with_seed(3);
    for order in [Order::Best, Order::Random, Order::Random, Order::Worst].repeat(10) {
        let subject = uniform(random.u8(2..=5), order, random.u64(..));
        assert_agreement(&subject, random.i32(1..=5), random);
    }
}

#[test]
fn mtdf_needs_two_passes_from_the_true_value_and_more_from_afar() {
    let request = exact(&uniform(6, Order::Random, 1), Mtdf, 5);
    let truth = report(&request).score;
    let from = |guess| report(&Request { guess: Some(guess), ..request.clone() }).statistics;
    let (near, far) = (from(truth), from(truth + 5000));
    assert_eq!(near.iterations[0].passes, 2);
    assert!(far.iterations[0].passes > 2 && far.nodes > near.nodes);
}
