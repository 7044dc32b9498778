use rookery::internals::chess::Position;
use rookery::internals::eval::wdl;
use rookery::internals::score::MATE;
use rookery_tuning::data::pgn::{PgnGame, read_games};
use rookery_tuning::data::record::{GameRecord, GameResult};

use crate::support::{self, Workplace};

const FASTCHESS: &str = r#"[White "Rookery 0.1.0"]
[Black "rookery-base"]
[Result "0-1"]
[Termination "normal"]

1. f3 {book} e5 {+0.50/9 0.012s, n=4000, sd=14} 2. g4 {-1.25/7 0.010s}
Qh4# {+M1/3 0.001s, Black mates} 0-1

"#;

const OPENBENCH_CHESS960: &str = r#"[White "Rookery-dev"]
[Black "Rookery-base"]
[Result "1/2-1/2"]
[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R b HAha - 0 1"]
[Variant "fischerandom"]

O-O-O {0.00/12} O-O {unknown} 1/2-1/2

"#;

fn read(text: &str) -> Vec<PgnGame> {
    read_games(text.as_bytes(), "Rookery").map(Result::unwrap).collect()
}

fn scores(game: &GameRecord) -> Vec<Option<i32>> {
    game.turns().unwrap().iter().map(|turn| turn.score.map(i32::from)).collect()
}

#[test]
fn fastchess_scores_return_to_the_engines_units() {
    for text in [FASTCHESS.to_owned(), format!("\u{feff}{}", FASTCHESS.replace('\n', "\r\n"))] {
        let [PgnGame::Usable(game)] = &read(&text)[..] else { panic!("{text}") };
        let turns = game.turns().unwrap();
        let score = |ply: usize, cp| Some(wdl::eval_from_centipawns(cp, &turns[ply].position));
        assert_eq!(scores(game), [None, score(1, 50), score(2, -125), Some(MATE)]);
        assert_eq!((&game.start, game.result), (&Position::start(), GameResult::BlackWins));
    }
}

#[test]
fn openbench_games_start_from_their_fen() {
    let [PgnGame::Usable(game)] = &read(OPENBENCH_CHESS960)[..] else { panic!() };
    assert_eq!((scores(game), game.result), (vec![Some(0), None], GameResult::Draw));
}

#[test]
fn without_a_termination_tag_only_a_result_that_the_game_explains_is_taken() {
    for (moves, result, is_taken) in [
        ("f3 {-0.50/9} e5 {+0.50/9} g4 {-1.25/7} Qh4# {+M1/3}", "0-1", true),
        ("f3 {-0.50/9} e5 {+0.50/9} g4 {-1.25/7} Qh4# {+M1/3}", "1-0", false),
        ("e4 {+6.10/9} f5 {-6.00/9}", "1-0", true),
        ("e4 {+6.10/9} f5 {-6.00/9}", "0-1", false),
        ("e4 {+6.10/9} f5 {-6.00/9}", "1/2-1/2", false),
        ("e4 {-M8/9} f5 {+M7/9} d4 {unknown}", "0-1", true),
        ("e4 {+6.10/9} f5 {-0.40/9}", "1-0", false),
        ("e4 {+0.30/9} e5 {-0.20/9}", "1-0", false),
        ("e4 {+0.30/9} e5 {-0.20/9}", "0-1", false),
        ("e4 {+0.03/9} e5 {-0.02/9}", "1/2-1/2", true),
        ("Nf3 {+6.00/9} Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "1/2-1/2", true),
    ] {
        let tags = format!("[White \"Rookery\"]\n[Black \"Rookery\"]\n[Result \"{result}\"]");
        let is_usable = match &read(&format!("{tags}\n\n{moves} {result}\n"))[..] {
            [PgnGame::Usable(_)] => true,
            [PgnGame::Uninformative] => false,
            _ => panic!("{moves}"),
        };
        assert_eq!(is_usable, is_taken, "{moves} {result}");
    }
}

#[test]
fn export_gives_back_the_centipawns_that_were_imported() {
    let place = Workplace::new();
    place.write("a.pgn", FASTCHESS);
    place.run("import a.pgn -o a.games");
    place.run("export a.games -o a.bullet --scores centipawns");
    let bytes = std::fs::read(place.path("a.bullet")).unwrap();
    let scores = bytes.chunks(32).map(|record| i16::from_le_bytes([record[24], record[25]]));
    assert_eq!(scores.collect::<Vec<_>>(), [50, -125]);
}

#[test]
fn import_says_what_it_skipped() {
    let changes = [
        ("rookery-base", "Ethereal"),
        ("normal", "time forfeit"),
        ("0-1", "*"),
        ("g4", "g5"),
        ("", ""),
    ];
    let place = Workplace::new();
    place.write("a.pgn", changes.map(|(old, new)| FASTCHESS.replace(old, new)).concat());
    assert_eq!(
        place.run("import a.pgn -o a.games"),
        "imported 1 games; skipped 1 with a player not named Rookery, 2 without scores or a \
         played result, 1 broken\n"
    );
    place.refuses("import a.pgn missing.pgn -o a.games", "cannot read missing.pgn");
    place.refuses("import . -o a.games", "cannot read .");
    assert_eq!(support::read_games(&place.path("a.games")).len(), 1);
    place.refuses("import a.pgn -o b.games --player Other", "found no game to import");
    assert!(!place.path("b.games").exists());
}
