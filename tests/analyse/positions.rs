//! The command on EPD and FEN.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{SUITE, analyse, start};

const ROOK_ENDING: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

#[test]
fn goals_are_scored_and_summed_up() {
    let run = analyse("tests/analyse/files/suite.epd --nodes 20000", "");
    assert!(run.succeeded, "{}", run.errors);
    assert!(run.output.starts_with("line 2: back rank; déjà vu: solved (bm Ra8#)\n"));
    assert!(run.output.ends_with("\nSolved 4 of 6 (66.7%)\n"), "{}", run.output);

    let run = analyse("- --nodes 20000 --json", SUITE);
    assert_eq!(run.column("solved"), json!([true, false, true, false, true, true, null]));
    assert_eq!(run.column("line"), json!([2, 3, 5, 6, 7, 8, 9]));
    assert_eq!(run.column("best_move")[0], "a1a8");
    assert_eq!(run.column("score")[5], json!({"mate": -1}));
}

#[test]
fn a_mate_for_the_wrong_side_solves_nothing() {
    let input = format!("{ROOK_ENDING} bm #-1;\n{ROOK_ENDING} bm Kd1, a1a8; am Kd2; dm 1");
    assert_eq!(analyse("- --depth 3 --json", &input).column("solved"), json!([false, true]));
}

#[test]
fn bad_records_are_named_and_the_rest_go_on() {
    let endings = ["bm Qa8;", "bm ;", "dm soon;", "id \"open", "0 1 moves a1a2", "-3 1"];
    let bad = endings.map(|ending| format!("{ROOK_ENDING} {ending}\n")).concat();
    let run = analyse("- --depth 1 --json", &format!("A title\n{bad}{ROOK_ENDING}"));
    assert!(!run.succeeded);
    assert_eq!(run.column("line"), json!([8]));
    for line in 1..=7 {
        assert!(run.errors.contains(&format!("standard input, line {line}: ")), "{}", run.errors);
    }
    assert!(run.errors.ends_with("7 of 8 records could not be used\n"));
}

#[test]
fn an_input_without_records_fails() {
    for (file, cause) in [("-", "has no position"), ("absent", "absent"), ("src", "directory")] {
        let run = analyse(file, "");
        assert!(!run.succeeded && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn finished_games_have_a_score_but_no_move() {
    let run = analyse("- --json", "R5k1/5ppp/8/8/8/8/8/4K3 b\nk7/2Q5/8/8/8/8/8/4K3 b");
    assert_eq!(run.column("score"), json!([{"mate": 0}, {"cp": 0}]));
    assert_eq!(run.column("best_move"), json!([null, null]));
}

#[test]
fn limits_and_multipv_are_followed_and_records_are_independent() {
    let input = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n".repeat(2);
    let run = analyse("- --depth 5 --multipv 3 --json", &input);
    assert_eq!(run.column("depth"), json!([5, 5]));
    assert_eq!(run.column("lines")[0].as_array().unwrap().len(), 3);
    assert_eq!(run.column("nodes")[0], run.column("nodes")[1]);

    let nodes = analyse("- --nodes 3000 --json", &input).column("nodes")[0].as_u64().unwrap();
    assert!((3000..6000).contains(&nodes), "{nodes}");
    let run = analyse("- --movetime 20 --threads 2 --hash 2 --json", &input);
    assert!(run.column("time_ms")[0].as_u64().unwrap() >= 10);
}

#[test]
fn each_record_is_answered_before_the_input_ends() {
    for record in [ROOK_ENDING, "[Event \"?\"]\n1. e4 *"] {
        let mut child = start("- --depth 1 --json");
        writeln!(child.stdin.as_ref().unwrap(), "{record}").unwrap();
        let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
        assert!(answer.unwrap().unwrap().contains("best_move"));
        assert!(child.wait().unwrap().success());
    }
}
