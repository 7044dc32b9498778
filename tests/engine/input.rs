//! Loose input is taken as meant, and bad input is refused with everything kept.

use crate::support::{Client, MIDDLEGAME};

#[test]
fn loosely_typed_positions_are_taken_as_meant() {
    let mut client = Client::new();
    for text in [
        "\u{feff}position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\r",
        "\t position\tfen  7k/8/6K1/8/8/8/8/R7 w moves ",
        "joho position fen 7k/8/6K1/8/8/8/8/R7 w KQkq e6",
        "POSITION FEN 7k/8/6K1/8/8/8/8/R7 W - - 0 0",
    ] {
        assert_eq!(client.error_of(format!("position startpos\n\n{text}")), None);
        assert_eq!(client.fen(), "7k/8/6K1/8/8/8/8/R7 w - - 0 1", "{text}");
    }
}

#[test]
fn a_null_move_passes_the_turn() {
    let mut client = Client::new();
    assert_eq!(client.error_of("position startpos moves e2e4 0000"), None);
    assert_eq!(client.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
    // The en passant right lapses.
    client.position("4k3/8/8/8/3p4/8/4P3/4K3 w", "e2e4 0000 0000");
    assert_eq!(client.fen(), "4k3/8/8/8/3pP3/8/8/4K3 b - - 2 2");
    // Passing is no way to a draw by repetition.
    let passes = "a1a2 0000 a2a1 0000 ".repeat(3);
    let answer = client.position("7k/8/8/8/8/8/8/R3K3 w", &passes).go("depth 5 searchmoves a1a2");
    assert!(answer.best().centipawns() > 100, "{:?}", answer.best());
}

#[test]
fn flip_exchanges_the_colours_of_a_position_that_was_accepted() {
    let mut client = Client::new();
    assert_eq!(client.error_of("position startpos moves e2e4\nflip"), None);
    assert_eq!(client.fen(), "rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert!(client.error_of("position startpos moves e2e5").is_some());
    assert!(client.error_of("flip").unwrap().contains("refused"));
    assert_eq!(client.go("depth 1").best_move, "0000");
}

#[test]
fn a_game_can_be_of_any_length() {
    let moves = "g1h1 g8h8 h1g1 h8g8 ".repeat(20_000);
    assert_eq!(Client::new().position(MIDDLEGAME, &moves).go("depth 6").best().depth, 6);
}

#[test]
fn after_a_refused_position_there_is_no_move_until_a_good_one() {
    let mut client = Client::new();
    let too_long = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (text, cause) in [
        ("startpos moves d2d4 a1f8", "illegal move \"a1f8\""),
        ("startpos moves e2e4 f7f6 d1h5 0000", "illegal move \"0000\""),
        ("startpos e2e4", "startpos or fen"),
        ("", "startpos or fen"),
        ("fen 8/8/8/8/8/8/8/8 w", "one king"),
        (&too_long, "1 MiB"),
    ] {
        assert!(client.error_of(format!("position {text}")).unwrap().contains(cause), "{cause}");
        assert_eq!(client.go("depth 3").best_move, "0000");
        assert_ne!(client.position(MIDDLEGAME, "").go("depth 3").best_move, "0000");
    }
}

#[test]
fn a_refused_option_keeps_its_value() {
    let mut client =
        Client::with(&[("multipv", "2"), ("hash", "3"), ("DRIVER", "mtdF"), ("Ponder", "TRUE")]);
    for (name, value) in [
        ("MultiPV", "0"),
        ("MultiPV", ""),
        ("Hash", "plenty"),
        ("Hash", "33554432"),
        ("Threads", "1025"),
        ("Ponder", "maybe"),
        ("Driver", "minimax"),
        ("Debug Log File", "/"),
        ("No Such Option", "1"),
    ] {
        assert!(client.set(name, value).unwrap().contains(name), "{name}");
    }
    assert_eq!(client.go("depth 3").lines.len(), 2);
    assert!(client.ask("memory")[0].contains("Hash 3 MB"));
}

#[test]
fn a_faulty_go_is_reported_and_still_answered() {
    let mut client = Client::new();
    for limits in ["depth deep", "movetime", "quickly", "depth 2 searchmoves e2e5"] {
        let answer = client.go(limits);
        assert!(
            answer.output[0].starts_with("info string ERROR") && answer.lines.len() == 1,
            "{limits}"
        );
    }
    assert!(!client.go("depth 2 searchmoves 0000").output[0].contains("ERROR"));
}

#[test]
fn errors_never_echo_raw_or_endless_text() {
    let mut client = Client::new();
    for line in [&b"\xff\x00\x1b[2J\rbestmove"[..], &[b'x'; 900_000]] {
        let error = client.error_of(line).unwrap();
        assert!(error.len() < 1000 && !error.contains(char::is_control), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_in_place_of_a_file_is_refused_rather_than_waited_on() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("KQvK.rtbw");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (pipe, folder) = (pipe.to_str().unwrap(), folder.path().display());
    let mut client = Client::with(&[("HashFile", pipe)]);
    for command in [
        format!("setoption name EvalFile value {pipe}"),
        format!("setoption name Debug Log File value {pipe}"),
        format!("setoption name SyzygyPath value {folder}"),
        format!("genfens 1 seed 1 book {pipe}"),
        "setoption name Save Hash".to_owned(),
        "setoption name Load Hash".to_owned(),
    ] {
        assert!(client.error_of(&command).unwrap().contains(pipe), "{command}");
    }
}

/// Other systems have no such names.
#[test]
#[cfg(target_os = "linux")]
fn a_path_that_is_not_utf8_is_opened() {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;

    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join(OsStr::from_bytes(b"caf\xe9 \xa0"));
    fs::create_dir(&folder).unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::copy(source.join("src/eval/nnue/default.nnue"), folder.join("net")).unwrap();
    fs::copy(source.join("tests/engine/syzygy-tables/KQvK.rtbw"), folder.join("KQvK.rtbw"))
        .unwrap();
    fs::write(folder.join("book"), MIDDLEGAME).unwrap();
    let naming = |command: &str, file: &str| {
        [command.as_bytes(), b" ", folder.as_os_str().as_bytes(), file.as_bytes()].concat()
    };

    let mut client = Client::new();
    for command in [
        naming("setoption name EvalFile value", "/net"),
        naming("setoption name Debug Log File value", "/log"),
        naming("setoption name HashFile value", "/hash\nsetoption name Save Hash"),
        naming("genfens 1 seed 1 book", "/book"),
        naming("bench 1 1 1", "/book"),
    ] {
        assert_eq!(client.error_of(command), None);
    }
    assert!(folder.join("log").exists() && folder.join("hash").exists());
    let tables = naming("setoption name SyzygyPath value", "");
    assert!(client.ask(&tables)[0].contains("Found 1 "));

    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_rookery"));
    assert!(program.arg(OsStr::from_bytes(&tables)).output().unwrap().status.success());
}
