use rookery::internals::chess::Position;

use crate::support::{Workplace, read_games};

const ROOKS: &str = "3r2k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w - -";
const KNIGHTS: &str = "2n3k1/pp3ppp/8/8/8/8/PP3PPP/2N3K1 b - - id \"level\";";
/// The only legal move mates.
const FORCED: &str = "k1r4R/pp6/8/8/8/8/1P1P4/1RKR4 w - -";

fn starts(workplace: &Workplace, flags: &str) -> Vec<Position> {
    workplace.run(&format!("selfplay tables -o a.games --nodes 1 --seed 1 --win-score 1 {flags}"));
    let games = read_games(&workplace.path("a.games"));
    std::fs::remove_file(workplace.path("a.games")).unwrap();
    games.into_iter().map(|game| game.start).collect()
}

#[test]
fn each_book_starts_its_share_of_the_games() {
    let workplace = Workplace::new();
    workplace.write("rooks.epd", ROOKS);
    workplace.write("knights.epd", format!("\u{feff}# A comment\r\n{KNIGHTS}\r\n"));
    for (books, expected) in [
        ("--book rooks.epd", [100, 0, 0]),
        ("--book rooks.epd=0", [0, 0, 100]),
        ("--book rooks.epd=0.2 --book knights.epd=0.5", [20, 50, 30]),
        ("--book rooks.epd --book knights.epd", [50, 50, 0]),
    ] {
        let mut counts = [0usize; 3];
        for start in starts(&workplace, &format!("--games 100 --book-plies 0 {books}")) {
            let is_ending = start.occupied().len() <= 14;
            counts[if is_ending { usize::from(start.straight_sliders().is_empty()) } else { 2 }] +=
                1;
        }
        for (count, expected) in counts.into_iter().zip(expected) {
            assert!(count.abs_diff(expected) <= expected.min(13), "{books}: {counts:?}");
        }
    }
}

#[test]
fn book_plies_vary_the_start_but_never_end_the_game() {
    let workplace = Workplace::new();
    workplace.write("rooks.epd", ROOKS);
    let varied = starts(&workplace, "--games 8 --book rooks.epd --book-plies 4");
    assert!(varied.iter().all(|start| start.fullmove_number() == 3));
    assert!(varied.iter().any(|start| *start != varied[0]));

    workplace.write("forced.epd", FORCED);
    let forced = starts(&workplace, "--games 8 --book forced.epd --book-plies 20");
    assert_eq!(forced, vec![Position::from_fen(FORCED).unwrap(); 8]);
}

#[test]
fn a_bad_book_is_refused_before_any_game() {
    let workplace = Workplace::new();
    workplace.write("empty.epd", "# Nothing\n");
    workplace.write("torn.epd", format!("{ROOKS}\n8/8/8 w - -"));
    workplace.write("over.epd", "k7/2Q5/8/8/8/8/8/4K3 b - -");
    for (book, reason) in [
        ("missing.epd", "missing.epd: "),
        ("empty.epd", "it has no positions"),
        ("torn.epd", "torn.epd: line 2"),
        ("over.epd", "line 1: the game is over"),
        ("torn.epd=2", "a number from 0 to 1"),
    ] {
        workplace.refuses(&format!("selfplay tables -o a.games --book {book}"), reason);
    }
    assert!(!workplace.path("a.games").exists());
}
