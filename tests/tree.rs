//! `rookery tree`: exact mode's promises, the statistics, the pictures and the limits.

use std::process::{Command, Output};

use fastrand::Rng;
use rookery::internals::benchmark;
use rookery::internals::chess::{CastlingStyle, Game, Position, perft};
use rookery::internals::engine::DEFAULT_HASH_MEGABYTES;
use rookery::internals::eval::Evaluation;
use rookery::internals::openings::random_walk;
use rookery::internals::search::{Driver, Limits, Solo, Unobserved};
use rookery::internals::tree::Algorithm::{self, Alphabeta, Minimax, Mtdf, Pvs, Sss};
use rookery::internals::tree::learned::Orderer;
use rookery::internals::tree::{
    Opening, Order, Ordering, Report, Request, Subject, Uniform, explain,
};
use serde_json::Value;

const PRUNING: [Algorithm; 4] = [Alphabeta, Pvs, Mtdf, Sss];
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

fn chess(position: &Position, moves: &str) -> Subject {
    Subject::Chess(Box::new(Opening::new(position.clone()).after(moves).unwrap()))
}

fn uniform(branching: u8, order: Order, seed: u64) -> Subject {
    Subject::Uniform(Uniform { branching, order, seed })
}

fn report(request: &Request) -> Report {
    explain(request, &|_, _| {}).unwrap().report
}

fn exact(subject: &Subject, algorithm: Algorithm, depth: i32) -> Request {
    Request { algorithm, exact: true, ..Request::new(subject.clone(), depth) }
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

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rookery")).arg("tree").args(arguments).output().unwrap()
}

fn json(arguments: &[&str]) -> Value {
    let output = run(&[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn sum(counts: &Value) -> u64 {
    match counts {
        Value::Object(members) => members.values().map(sum).sum(),
        count => count.as_u64().unwrap(),
    }
}

#[test]
fn all_five_agree_in_random_positions_and_name_a_move_with_that_value() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..25 {
        let Some(game) = random_walk(&Position::start(), random.usize(..120), random) else {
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
    let (mut repetitions, mut table_cutoffs) = (0, 0);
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
            table_cutoffs += found.statistics.table.cutoffs;
        }
    }
    assert!(repetitions > 0 && table_cutoffs > 0);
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

#[test]
fn watching_does_not_change_the_search_that_plays() {
    let drivers = [(Pvs, Driver::Pvs), (Mtdf, Driver::Mtdf), (Sss, Driver::Sss)];
    for (root, (algorithm, driver)) in benchmark::positions().zip(drivers.repeat(2)) {
        let mut solo = Solo::new(Evaluation::embedded().unwrap(), DEFAULT_HASH_MEGABYTES).unwrap();
        solo.settings.driver = driver;
        let played = solo.search(&Game::new(root.clone()), &Limits::to_depth(8), &mut Unobserved);
        let played = played.unwrap();
        let watched = report(&Request { algorithm, ..Request::new(chess(&root, ""), 8) });
        assert_eq!(watched.score, played.score);
        assert_eq!(root.parse_uci(&watched.best_move.unwrap()), Some(played.first_move()));
    }
}

#[test]
fn every_heuristic_changes_the_tree_in_both_modes() {
    for (is_exact, depth) in [(false, 6), (true, 4)] {
        let nodes = |names: &str| -> u64 {
            let size = |root| {
                let (ordering, plain) =
                    (names.parse().unwrap(), Request::new(chess(&root, ""), depth));
                report(&Request { ordering, exact: is_exact, ..plain }).statistics.total_nodes
            };
            benchmark::positions().take(3).map(size).sum()
        };
        let unordered = nodes("none");
        for name in Ordering::ALL.names() {
            assert_ne!(nodes(name), unordered, "{name}");
        }
        assert!(!is_exact || nodes("play") < unordered && nodes("learned") < unordered);
    }
}

#[test]
fn the_orderer_takes_a_free_queen_and_refuses_other_files() {
    let (orderer, root) = (Orderer::embedded(), position("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"));
    let score = |&mv: &_| orderer.score(&orderer.board(&root), &root, mv);
    assert_eq!(root.legal_moves().into_iter().max_by_key(score), root.parse_uci("e4d5"));

    let mut bytes = orderer.to_bytes();
    assert!(Orderer::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    let version = bytes.iter().position(|&byte| byte == 0).unwrap() + 1;
    bytes[version] += 1;
    assert!(Orderer::from_bytes(&bytes).is_none());
}

#[test]
fn transpositions_are_recognised_across_move_counts() {
    let key = |moves| json(&["--depth", "1", "--moves", moves])["key"].as_str().unwrap().to_owned();
    let short = key("1.e4 c5 2.Nf3 d6 3.d4 cxd4 4.Nxd4 Nf6 5.Nc3 Nc6 6.Bg5 e5 7.Ndb5");
    let long = key("1.e4 c5 2.Nc3 e6 3.Nf3 Nc6 4.d4 cxd4 5.Nxd4 Nf6 6.Ndb5 d6 7.Bf4 e5 8.Bg5");
    assert_eq!(short, long);
    assert_ne!(short, key("1. e2e4 1... c5"));

    let found = |fen, depth| {
        report(&exact(&chess(&position(fen), ""), Minimax, depth)).statistics.transpositions
    };
    // Three plies from the start make 8,902 lines, and 5,362 positions.
    let opening = found("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 3);
    assert_eq!((opening.total, opening.across_plies), (8_902 - 5_362, 0));
    assert!(found("k7/p7/8/8/8/8/7P/7K w - - 0 1", 4).across_plies > 0);
}

#[test]
fn the_statistics_add_up() {
    for algorithm in ["minimax", "alphabeta", "pvs", "mtdf", "sss"] {
        let is_exact = matches!(algorithm, "minimax" | "alphabeta");
        let depth = if is_exact { "3" } else { "8" };
        let report = json(&["--fen", KIWIPETE, "--depth", depth, "--algorithm", algorithm]);
        let column = |list: &str| -> Vec<u64> {
            report[list].as_array().unwrap().iter().map(|row| sum(&row["nodes"])).collect()
        };
        let nodes = sum(&report["nodes"]);
        assert_eq!(report["exact"], is_exact);
        assert!(report["value"].is_i64() && report["best_move"].is_string());
        assert!((1..nodes).contains(&sum(&report["leaves"])));
        assert_eq!(column("plies").iter().sum::<u64>(), nodes);
        assert_eq!(column("iterations").last(), Some(&nodes));
        assert_eq!(report["total_nodes"], column("iterations").iter().sum::<u64>());
        assert_eq!((sum(&report["node_types"]), sum(&report["endings"])), (nodes, nodes));
        assert_eq!(report["cutoffs"]["total"], sum(&report["cutoffs"]["by_heuristic"]));
        assert!(sum(&report["table"]["cutoffs"]) <= sum(&report["table"]["hits"]));
        assert_eq!(report["skipped_moves"]["late_move"].is_u64(), !is_exact);
        assert_eq!(report["endings"]["reverse_futility"].is_u64(), !is_exact);
    }
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    for (fen, mate) in [("R6k/8/7K/8/8/8/8/8 b - -", Some(0)), ("7k/5Q2/7K/8/8/8/8/8 b - -", None)]
    {
        let report = json(&["--fen", fen, "--depth", "4"]);
        assert_eq!((report["mate"].as_i64(), &report["best_move"]), (mate, &Value::Null));
        assert_eq!(report["value"] == 0, mate.is_none());
    }
}

#[test]
fn a_picture_is_a_tree_and_says_what_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.dot");
    let draw = |most| {
        let file = path.to_str().unwrap();
        let search = ["--depth", "2", "--algorithm", "minimax"];
        let output = run(&[&search[..], &["--dot", file, "--draw-nodes", most]].concat());
        let graph = std::fs::read_to_string(&path).unwrap();
        let count = |text| graph.matches(text).count();
        assert_eq!(count("left out") > 0, !output.stderr.is_empty());
        [count("fillcolor"), count("->"), count("n0 ->"), count("left out")]
    };
    assert_eq!(draw("421"), [421, 420, 20, 0]);
    assert_eq!(draw("50"), [50, 49, 20, 1]);
    assert_eq!(draw("1"), [1, 0, 0, 1]);
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("--depth 200", "limit of 28"),
        ("--depth 2147483647 --exact", "limit of"),
        ("--depth 25 --ordering none", "limit of 20"),
        ("--depth 9 --algorithm minimax", "limit of 300000000; depth 6 fits"),
        ("--depth 20 --exact", "limit of 300000000"),
        ("--depth 15 --synthetic best --branching 2", "limit of 14"),
        ("--depth 9 --synthetic worst --branching 200", "limit of 300000000"),
        ("--depth 2 --draw-nodes 9000000", "500000"),
        ("--depth 0", "--depth"),
        ("--depth 2 --ordering hash,luck", "\"luck\" is not one of: hash, mvv-lva"),
        ("--depth 2 --moves e2e5", "e2e5 is not a legal move"),
        ("--depth 2 --guess 5", "--guess needs"),
        ("--depth 2 --html no/such/folder.html", "cannot write no/such/folder.html"),
    ] {
        let output = run(&arguments.split(' ').collect::<Vec<_>>());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty(), "{arguments}");
        assert!(message.contains(reason), "{arguments}: {message}");
    }
}
