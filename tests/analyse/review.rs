//! Verdicts in words, accuracy, and the summary.

use serde_json::json;

use crate::{analyse, movetext};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

fn game(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen} - - 0 1\"]\n{moves} *\n")
}

#[test]
fn a_missed_mate_is_named_even_if_the_game_is_still_won() {
    for (fen, played, shown) in [
        ("6k1/5ppp/8/8/8/8/1Q6/R3K3 w", "Kd2", "1. Kd2?! "),
        ("r3k3/1q6/8/8/8/8/5PPP/6K1 b", "Kd7", "1... Kd7?! "),
        // This one mates a move later.
        ("k7/8/1K6/8/8/8/8/7R w", "Rh7", "1. Rh7?! "),
    ] {
        let text = movetext(&game(fen, played));
        assert!(text.starts_with(shown) && text.contains("Misses mate in 1. "), "{text}");
        assert!(text.contains("# was best. } (1.") && text.ends_with("#) *  "), "{text}");
    }
}

#[test]
fn another_mate_or_a_slightly_slower_one_is_no_fault() {
    for (fen, played) in [
        ("6k1/5ppp/8/8/8/8/1Q6/R3K3 w", "Ra8"),
        ("6k1/5ppp/8/8/8/8/1Q6/R3K3 w", "Qb8"),
        ("7k/8/8/8/8/8/R7/1R4K1 w", "Kg2"),
    ] {
        let run = analyse("- --depth 14 --json", &game(fen, played));
        assert_eq!(run.column("mark"), json!([null]), "{}", run.output);
    }
}

#[test]
fn an_allowed_mate_is_named_even_if_the_game_was_lost() {
    let run = analyse("- --depth 2 --json", &game("6k1/5ppp/8/8/8/RR6/RR6/6K1 b", "Kh8"));
    assert_eq!([run.column("mark"), run.column("allowed_mate")], [json!(["?!"]), json!([1])]);

    let blunder = &analyse("- --depth 4 --json", SCHOLARS_MATE).objects()[5];
    let words = blunder["comment"].as_str().unwrap();
    assert!(words.starts_with("Blunder. Allows mate in 1. Winning chances fall from "), "{words}");
    assert_eq!([&blunder["chances_after"], &blunder["missed_mate"]], [&json!(0.0), &json!(null)]);
}

#[test]
fn marks_accuracy_and_average_loss_follow_from_each_moves_loss() {
    let moves = "1. e4 e5 2. Nf3 f6 3. Nxe5 Qe7 4. Qh5+ g6 5. Nxg6 Qxe4+ 6. Be2 Qxg2 7. a3 a6 *";
    let objects = analyse("- --depth 3 --json", moves).objects();
    let (mut squares, mut centipawns) = ([0.0; 2], [0.0; 2]);
    for (ply, object) in objects.iter().enumerate() {
        let number = |key: &str| object[key].as_f64().unwrap();
        let loss = number("chances_before") - number("chances_after");
        let least = [json!(null), json!("?!"), json!("?"), json!("??")];
        let least = 5.0 * least.iter().position(|mark| *mark == object["mark"]).unwrap() as f64;
        assert!(loss > least - 0.2 && (least == 15.0 || loss < least + 5.2), "{object}");
        squares[ply % 2] += loss * loss;
        centipawns[ply % 2] += number("loss_cp");
        let count = (ply / 2 + 1) as f64;
        let accuracy = 100.0 * 0.5_f64.powf((squares[ply % 2] / count).sqrt() / 15.0);
        assert!((number("accuracy") - accuracy).abs() < 0.6, "{object}");
        assert!((number("average_loss_cp") - centipawns[ply % 2] / count).abs() < 0.06);
    }
    assert!(objects.iter().any(|object| object["mark"] == "??"));
}

#[test]
fn the_summary_follows_each_player_through_both_colours() {
    let named = |white, black| format!("[White \"{white}\"][Black \"{black}\"]\n{SCHOLARS_MATE}");
    let games = [named("B", "A"), named("A", "B"), named("B", "B"), SCHOLARS_MATE.into()];
    let run = analyse("- --depth 3", &games.concat());
    let columns = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        [words[0], words[1], words[2]].join(" ")
    };
    let rows: Vec<String> = run.errors.lines().map(columns).collect();
    assert_eq!(rows, ["Player Games Moves", "B 3 14", "A 2 7", "Black 1 3", "White 1 4"]);
    assert_eq!(run.output.matches("[BlackReview \"accuracy ").count(), 4);
}

#[test]
fn an_old_verdict_is_replaced_unless_somebody_added_to_it() {
    let verdict = "Blunder. Winning chances fall from 50% to 3%. d4 was best.";
    assert!(!movetext(&format!("1. e4 {{{verdict}}}")).contains("Blunder"));
    for kept in [format!("{verdict} Why?"), "Blunder. d4 was best.".into()] {
        assert!(movetext(&format!("1. e4 {{{kept}}}")).contains(&kept));
    }
}
