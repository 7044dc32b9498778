//! `--syzygy` and `--option`.

use serde_json::json;

use crate::analyse;

const TABLES: &str = "tests/engine/syzygy-tables";

#[test]
fn tablebases_judge_an_ending_and_leave_the_output_clean() {
    // Only Kd6 and Kf6 win, and a search of one ply cannot know it.
    let game = "[FEN \"4k3/8/8/4K3/4P3/8/8/8 w - - 0 1\"] 1. Kd4 *";
    assert!(analyse("- --depth 1 --json", game).column("chances_before")[0].as_f64() < Some(100.0));
    for flag in ["--syzygy ", "--option syzygypath="] {
        let run = analyse(&format!("- --depth 1 --json {flag}{TABLES}"), game);
        assert_eq!(run.column("chances_before"), json!([100.0]), "{}", run.output);
        assert_eq!(run.column("chances_after"), json!([50.0]), "{}", run.output);
    }
}

#[test]
fn options_reach_the_engine_and_win_over_flags() {
    let arguments = "- --depth 2 --json --multipv 2 --option multipv=3 --option Driver=MTDf";
    assert_eq!(analyse(arguments, "1. e4").column("lines")[0].as_array().unwrap().len(), 3);
}

#[test]
fn a_bad_option_stops_the_command_before_any_output() {
    for (flag, cause) in [
        ("--option Nonsense=1", "there is no option \"Nonsense\""),
        ("--option Hash", "it has no ="),
        ("--option Threads=0", "from 1 to"),
        ("--option EvalFile=absent", "cannot set EvalFile"),
        ("--option hashfile=x", "only in a UCI session"),
        ("--syzygy absent", "found no tablebases in absent"),
        ("--syzygy docs", "found no tablebases in docs"),
    ] {
        let run = analyse(&format!("tests/analyse/files/games.pgn --depth 1 {flag}"), "");
        assert!(!run.succeeded && run.output.is_empty(), "{flag}");
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}
