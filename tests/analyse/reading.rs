//! The readers and the PGN writer, without a search.

use rookery::internals::formats::{self, Record};

use crate::{GAMES, SUITE};

/// Each record written out again, or its fault.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show = |record| match record {
        Ok(Record::Game(pgn)) => pgn.to_string(),
        Ok(Record::Position(epd)) => {
            format!("{} {} {:?}", epd.line, epd.position.to_fen(), epd.operands("id"))
        }
        Ok(Record::Epilogue(epilogue)) => epilogue.to_string(),
        Err(fault) => format!("{fault}"),
    };
    formats::read(bytes.as_ref()).map(show).collect()
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for text in [SUITE, GAMES] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 =
            |text: &str, split: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(split).collect();
        let windows = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
        let (first_half, second_half) = text.split_at(text.find("[Black").unwrap_or(0));
        let forms: [Vec<u8>; 10] = [
            marked.clone().into(),
            text.replace('\n', "\r").into(),
            text.trim_end().replace(' ', "\t").into(),
            windows(text),
            [first_half.into(), windows(second_half)].concat(),
            ["\u{feff}".into(), windows(text)].concat(),
            utf16(&marked, u16::to_le_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for form in forms {
            assert_eq!(read(form), read(text));
        }
    }
}

#[test]
fn counters_come_from_the_fen_or_from_operations() {
    for ending in ["7 30", "hmvc 7; fmvn 30;"] {
        let found = read(format!("k7/8/8/8/8/8/8/K6R w - - {ending}"));
        assert_eq!(found, ["1 k7/8/8/8/8/8/8/K6R w - - 7 30 None"]);
    }
}

#[test]
fn moves_may_be_typed_in_many_ways() {
    let expected = read("1. e4 e5 2. Nf3! $16 1/2-1/2");
    assert!(expected[0].ends_with("\n\n1. e4 e5 2. Nf3! $16 1/2-1/2\n\n"));
    for text in [
        "e2e4 e7-e5 g1f3 $1 +/- 1/2",
        "1.e4{}e5 2.Nf3$1± 1/2",
        "1.e4 1…e5 2.♘f3!± ½–½",
        "[result \"½-½\"]\n% escaped\n1 e4 1. ... e5\n\n2 Ng1-f3 ! $16",
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn tags_come_back_escaped() {
    for (given, written) in [
        (r#"[White "O"Kelly"]"#, r#"[White "O\"Kelly"]"#),
        (r#"[White "a \"b\" \\ c"]"#, r#"[White "a \"b\" \\ c"]"#),
        (r#"[Site "C:\games\"]"#, r#"[Site "C:\\games\\"]"#),
        (r#"[Site "a"] b"]"#, r#"[Site "a\"] b"]"#),
        (r#"[Site "{[;]"][Round 3]"#, r#"[Site "{[;]"]"#),
        (r#"[Site "a"b"] [Round "3"]"#, r#"[Round "3"]"#),
        (r#"[ My.Tag “x” ]"#, r#"[My_Tag "x"]"#),
        (r#"[Result "adjourned"]"#, r#"[Result "adjourned"]"#),
    ] {
        let found = read(format!("{given}\n1. e4 *"));
        assert!(found.len() == 1 && found[0].lines().any(|line| line == written), "{found:?}");
    }
}

#[test]
fn a_bad_game_is_named_by_its_line_and_spoils_no_other() {
    let good = "[Event \"good\"]\n\n1. d4 *\n\n";
    let written = &read(good)[0];
    for (bad, cause) in [
        ("[FEN \"open\n1. e4 *", "the tag is not like"),
        ("[FEN \"8/8 w\"]\n1. e4 *", "the board has 2 ranks"),
        ("[Variant \"Atomic\"]\n1. e4 *", "the variant \"Atomic\""),
        (&"Nf3 Nf6 Ng1 Ng8 ".repeat(70_000), "the line is longer than 1 MiB"),
    ] {
        let found = read(format!("{good}[Event \"bad\"]\n{bad}\n\n{good}"));
        assert!(found[1].starts_with(&format!("line 6: {cause}")), "{}", found[1]);
        assert_eq!([&found[0], &found[2]], [written; 2]);
        assert_eq!(found.len(), 3);
    }
}

#[test]
fn a_game_that_is_too_long_is_skipped() {
    let found = read(format!("1. e4 {{{}}} *\n1. d4 *", "word word\n".repeat(120_000)));
    assert!(found[0].contains("more than 1 MiB") && found[1].ends_with("1. d4 *\n\n"));
}

#[test]
fn games_need_no_result_and_no_moves() {
    assert_eq!(read("[Event \"a\"]\n[Event \"b\"]\n1. e4\n[Event \"c\"]\n1. d4").len(), 3);
}

#[test]
fn whatever_is_read_from_a_damaged_file_is_written_as_it_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let stray: Vec<char> = "[]{}()\"\\;%$!?.*- \n\r01é…“".chars().collect();
    let mut games = 0;
    for text in [GAMES, SUITE].repeat(1000) {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..4 {
            let at = random.usize(..letters.len());
            letters.splice(at..at + random.usize(..2), [stray[random.usize(..stray.len())]]);
        }
        for written in read(String::from_iter(letters)).iter().filter(|it| it.starts_with('[')) {
            assert_eq!(read(written), [written.as_str()]);
            games += 1;
        }
    }
    assert!(games > 500);
}
