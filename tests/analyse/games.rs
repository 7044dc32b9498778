//! The command on PGN.

use serde_json::json;

use crate::{GAMES, analyse, movetext};

const BACK_RANK: &str = "[FEN \"6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1\"]\n";

#[test]
fn a_blunder_gets_a_mark_and_a_better_move_beside_the_users_notes() {
    let text = movetext(GAMES);
    let kept = ["{ Before the game }", "2. Qh5!?", "[%clk 0:04:58] An early queen }", "Nc6 $10"];
    let added = [
        "3... Nf6?? { [%eval #1] the usual slip } { Blunder. ",
        "was best. } (3... ",
        "4. Qxf7# { Mate } 1-0",
    ];
    for part in kept.iter().chain(&added).chain(&["(2... d6 3. Bc4 (3. -- Nf6) 3... g6)"]) {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn scores_are_from_whites_side_and_a_missed_mate_is_shown() {
    assert!(movetext("1. f3 e5 2. g4 Qh4# 0-1").contains("2. g4?? { [%eval #-1] }"));
    assert!(movetext(&format!("{BACK_RANK}1. h3 *")).contains("(1. Rd8#)"));
}

#[test]
fn the_users_own_judgement_stands() {
    let text = movetext(&format!("{BACK_RANK}1. h3! {{ [%eval 99.99] safe }} (1. Rd8#) *"));
    assert!(text.starts_with("1. h3! { [%eval ") && !text.contains("99.99"), "{text}");
    assert_eq!(text.matches("(1. Rd8#").count(), 1);
}

#[test]
fn annotating_again_changes_nothing() {
    let once = analyse("- --depth 4 --multipv 2", GAMES).output;
    assert_eq!(once.matches("[Event ").count(), 3);
    assert_eq!(analyse("- --depth 4 --multipv 2", &once).output, once);
}

#[test]
fn the_games_history_counts_for_repetition() {
    let game = "[FEN \"7k/6pp/8/8/8/8/8/1QQ4K w - - 0 1\"] Kg1 Kg8 Kh1 Kh8 Kg1 Kg8 Kh1 Kh8 *";
    let run = analyse("- --depth 5 --json", game);
    assert_ne!(run.column("score")[3], json!({"cp": 0}));
    assert_eq!(run.column("score")[7], json!({"cp": 0}));
    assert_eq!(run.column("played_score")[7], json!({"cp": 0}));
    assert_eq!(run.column("mark")[6], "??");
}

#[test]
fn json_has_one_object_for_each_move() {
    let objects = analyse("- --depth 4 --json", GAMES).objects();
    assert_eq!(objects.len(), 7 + 12 + 2);
    let fields = |index: usize| {
        json!(["game", "ply", "line", "played", "played_san"].map(|name| &objects[index][name]))
    };
    assert_eq!(fields(5), json!([1, 6, 7, "g8f6", "Nf6"]));
    assert_eq!(fields(18), json!([2, 12, 13, "e8g8", "O-O"]));
    assert_eq!(fields(19), json!([3, 1, 19, "c8b8", "O-O-O"]));
    assert_eq!(objects[5]["played_score"], json!({"mate": -1}));
    assert_eq!(objects[6]["played_score"], json!({"mate": 1}));
}
