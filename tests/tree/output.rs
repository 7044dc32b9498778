//! The statistics, the pictures and the refusals.

use std::process::{Command, Output};

use rookery::internals::tree::Algorithm::Minimax;
use serde_json::Value;

use crate::support::{KIWIPETE, chess, exact, position, report};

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
    assert_eq!(std::fs::read_to_string(&path).unwrap().matches("penwidth").count(), 3);
    assert_eq!(draw("50"), [50, 49, 20, 1]);
    assert_eq!(draw("1"), [1, 0, 0, 1]);
}

#[test]
fn a_picture_replaces_only_a_picture_of_its_kind() {
    let folder = tempfile::tempdir().unwrap();
    let [dot, html, notes, both] = ["dot", "html", "notes", "both"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let draw = |pictures: &[&str]| run(&[&["--depth", "1"], pictures].concat());
    for _ in 0..2 {
        assert!(draw(&["--dot", &dot, "--html", &html]).status.success());
    }
    std::fs::write(&notes, "<!DOCTYPE html><title>My thesis</title>").unwrap();
    for (flag, path) in [("--dot", &html), ("--html", &dot), ("--dot", &notes), ("--html", &notes)]
    {
        let before = std::fs::read(path).unwrap();
        let output = draw(&[flag, path]);
        assert!(!output.status.success() && std::fs::read(path).unwrap() == before);
        assert!(String::from_utf8_lossy(&output.stderr).contains("it exists and is not"));
    }
    assert!(!draw(&["--dot", &both, "--html", &both]).status.success());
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
