//! PGN as people save it: nothing is misread, and what is not understood is kept.

use rookery::internals::formats::pgn::{self, Pgn};
use rookery::internals::formats::{self, Record};

use crate::analyse;

fn games(text: &str) -> Vec<Pgn> {
    let game = |record| match record {
        Ok(Record::Game(pgn)) => *pgn,
        Ok(_) => panic!("{text} has a record that is no game"),
        Err(fault) => panic!("{text}: {fault}"),
    };
    formats::read(text.as_bytes()).map(game).collect()
}

fn only_game(text: &str) -> Pgn {
    let mut games = games(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0)
}

fn movetext(pgn: &Pgn) -> String {
    pgn.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// The movetext of each game, none of which may draw a complaint.
fn clean(text: &str) -> Vec<String> {
    let check = |pgn: &Pgn| {
        assert!(pgn.warnings.is_empty() && pgn.damage.is_none(), "{text}: {:?}", pgn.warnings);
        movetext(pgn)
    };
    games(text).iter().map(check).collect()
}

#[test]
fn games_without_tags_or_results_stay_apart() {
    for text in [
        "1. e4 e5\n\n1. d4 d5\n\n1. c4 c5",
        "1. e4 e5\n1. d4 d5\n1. c4 c5",
        "1.e4 e5 1.d4 d5 1.c4 c5",
        "1 e4 e5\n1 d4 d5\n1 c4 c5",
        "e4 e5\n\nd4 d5\n\nc4 c5",
        "e2e4 e7e5 * d2d4 d7d5 * 1. c2c4 c7c5",
        "[Event \"?\"]\n1. e4 e5\n\n1. d4 d5\n[Event \"?\"]\n1. c4 c5",
    ] {
        assert_eq!(clean(text), ["1. e4 e5 *", "1. d4 d5 *", "1. c4 c5 *"], "{text}");
    }
    assert_eq!(clean("1. e4\n1. d4"), ["1. e4 *", "1. d4 *"]);
    assert_eq!(games("[Event \"a\"]\n[Site \"a\"]\n\n[Site \"b\"]\n1. e4").len(), 2);
}

#[test]
fn blank_lines_and_repeated_numbers_split_no_game() {
    for text in [
        "1. e4 e5\n\n2. d4",
        "1. e4\n1... e5\n\nd4",
        "1. e4 1. e5 2. d4",
        "1. e4\n1. e5\n2. d4",
        "1 e4\n\n1 ... e5 2 d4",
        "e4\n\ne5\nd4",
    ] {
        assert_eq!(clean(text), ["1. e4 e5 2. d4 *"], "{text}");
    }
    assert_eq!(clean("1. e4 e5 (1... c5)\n(\n1. ... d5)"), ["1. e4 e5 (1... c5) (1... d5) *"]);
}

#[test]
fn a_forfeit_ends_the_moves_and_stays_in_the_tag() {
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for result in ["0-0", "+/-", "-/+", "-/-", "+-", "--", "=", "0:0", "½-0", "adjourned"] {
        let text = format!("[Result \"{result}\"]\n\n{moves} {result}\n\n").repeat(2);
        assert_eq!(clean(&text), [format!("{moves} *"), format!("{moves} *")]);
        assert_eq!(only_game(&games(&text)[0].to_string()).tags.result(), result);
    }
    for (result, ending, meant) in [
        ("0-0", "4. 0-0 0-0", "4. O-O *"),
        ("0-0", "4. 0-0 *", "4. O-O *"),
        ("0-0", "0–0 {no show}", "{ no show } *"),
        ("1-0", "4. 0-0", "4. O-O 1-0"),
        ("1-0", "+/-", "$16 1-0"),
    ] {
        let text = format!("[Result \"{result}\"]\n{moves} {ending}");
        assert_eq!(clean(&text), [format!("{moves} {meant}")]);
    }
}

#[test]
fn results_may_be_typed_in_many_ways() {
    for (typed, meant) in
        [(" 1 - 0", "1-0"), ("#1-0", "1-0"), (" 4.0-1", "0-1"), (" 0.5-0.5", "1/2-1/2")]
    {
        let text = format!("1. e4 f6 2. d4 g5 3. Qh5{typed}");
        assert_eq!(clean(&text), [format!("1. e4 f6 2. d4 g5 3. Qh5# {meant}")]);
    }
}

#[test]
fn null_moves_and_castling_are_not_taken_for_numbers() {
    for null in ["0000", "--", "Z0", "@@@@", "null", "1...0000"] {
        assert_eq!(clean(&format!("1. e4 {null} 2. e5 *")), ["1. e4 -- 2. e5 *"]);
    }
    let fen = "[FEN \"r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1\"]\n";
    assert_eq!(clean(&format!("{fen}1.00 000")), ["1. O-O O-O-O *"]);
}

#[test]
fn symbols_glued_to_a_move_are_kept() {
    assert_eq!(clean("1. e4+= e5= 2. Nf3+- Nc6-+ *"), ["1. e4 $14 e5 $10 2. Nf3 $18 Nc6 $19 *"]);
    for (typed, meant) in [
        ("Nf3+/-", "Nf3 $16"),
        ("Nf3=+", "Nf3 $15"),
        ("Nf3!+/=", "Nf3! $14"),
        ("Nf3$1+-", "Nf3! $18"),
        ("Nf3=/∞", "Nf3 $44"),
        ("Nf3N∞", "Nf3 $146 $13"),
        ("Nf3→,", "Nf3 $40"),
        ("Bb5+=", "Bb5+ $10"),
        ("Bb5++=", "Bb5+ $14"),
        ("Bb5+-", "Bb5+ $18"),
        ("Bb5!+", "Bb5+!"),
    ] {
        assert_eq!(clean(&format!("1. e4 d6 2. {typed}")), [format!("1. e4 d6 2. {meant} *")]);
    }
}

#[test]
fn what_is_not_understood_is_kept_and_named_by_its_line() {
    for (text, written, cause) in [
        ("1. e4 c5 2. c3 (2... Nf6 3. e5) d5", "c3 { (2... Nf6 3. e5) } 2... d5", "\"2... Nf6\""),
        // Each of these two is legal for the wrong side as well.
        ("1. e4 d5 2. d4 (2... e5) e6", "d4 { (2... e5) } 2... e6", "where White's move 2"),
        ("1. d4 e5 2. e3 Nf6 (3. e4) 3. a3", "Nf6 { (3. e4) } 3. a3", "where Black's move 2"),
        ("1. e4 (1. d4 d4 {a} (1... c5)) e5", "(1. d4 { d4 a (1... c5) }) 1... e5", "is illegal"),
        ("1. e4 what a move e5", "e4 { what a move } 1... e5", "\"what a move\" is not"),
        ("1. e4 ) e5", "e4 { ) } 1... e5", "\")\" is not"),
        ("1. e4 {a {b} c} e5", "{ a {b } { c) } 1... e5", "\"c}\" is not"),
        ("1. e4 +0.35 e5", "e4 { +0.35 } 1... e5", "\"+0.35\""),
        ("1. e4 e5 1.25 2. d4", "e5 { 1.25 } 2. d4", "\"1.25\""),
        ("1. e4 35 e5", "e4 { 35 } 1... e5", "\"35\""),
        ("1. e4 (0:35) e5", "e4 { (0:35) } 1... e5", "\"0:35\""),
        ("1. e4 [%clk 0:01:00] e5", "e4 { [%clk 0:01:00] } 1... e5", "[%clk"),
        ("1. e4 [1. d4 d5] e5", "e4 { [1. d4 d5] } 1... e5", "[1. d4"),
        ("1. e4!!! e5", "e4 { !!! } 1... e5", "!!!"),
        ("1. e4© e5", "e4 { © } 1... e5", "©"),
        ("1. e4 $300 e5", "e4 { $300 } 1... e5", "$300"),
        ("(1. d4) 1. e4", "{ (1. d4) } 1. e4", "follows no move"),
        ("1. e4 1-0 (time, 2 s)", "e4 { (time, 2 s) } 1-0", "(time"),
        ("[Site \"open\n1. e4", "{ [Site \"open } 1. e4", "[Site"),
        ("[Site \"a\"][Site \"b\"] 1. e4", "{ Site: a } 1. e4", "both \"a\" and \"b\""),
        ("[Result \"0-1\"] 1. e4 1-0", "{ Result: 0-1 } 1. e4 1-0", "both \"0-1\" and \"1-0\""),
        ("1. e4 2. e5 3. d4", "1. e4 e5 2. d4", "\"2. e5\" stands where Black's move 1 is due"),
        ("23. Nf3", "1. Nf3", "\"23. Nf3\" stands where White's move 1 is due"),
        (&format!("e4 {}{}", "(d4 ".repeat(5000), ")".repeat(5000)), "{ (d4 (d4", "too deeply"),
    ] {
        let pgn = only_game(&format!("[Event \"a\"]\n{text}"));
        let [warning] = &pgn.warnings[..] else { panic!("{text}: {:?}", pgn.warnings) };
        assert!(warning.line == 2 && warning.cause.contains(cause), "{text}: {warning}");
        assert!(pgn.damage.is_none(), "{text}");
        assert!(movetext(&pgn).contains(written), "{}", movetext(&pgn));
        assert_eq!(clean(&pgn.to_string()), [movetext(&pgn)]);
    }
}

#[test]
fn a_main_line_that_breaks_off_keeps_its_rest_and_spoils_no_other_game() {
    for (bad, written, cause) in [
        ("1. e4 e4 2. d4 {a} 1-0", "1. e4 { e4 2. d4 a } 1-0", "\"e4\" is illegal or ambiguous"),
        ("1. e4 e5 2. Sf3 Nc3 *", "1. e4 e5 { 2. Sf3 Nc3 } *", "\"Sf3\" is illegal"),
        ("1. e4 f5 2. Qh5+ 0000 *", "1. e4 f5 2. Qh5+ { 0000 } *", "\"0000\" is illegal"),
        ("1. e4 e9 {[%eval 1]}", "1. e4 { e9 [ %eval 1] } *", "\"e9\" is illegal"),
        ("1. e4 { open e5", "1. e4 { open e5 } *", "the comment is not closed"),
        ("1. e4 (1. d4 d5", "1. e4 (1. d4 d5) *", "the variation is not closed"),
    ] {
        let found = games(&format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. d4 *"));
        let damage = found[0].damage.as_ref().unwrap().to_string();
        assert!(damage.starts_with(&format!("line 2: {cause}")), "{damage}");
        assert_eq!(found.iter().map(movetext).collect::<Vec<_>>(), [written, "1. d4 *"]);
    }
}

#[test]
fn the_format_shows_after_any_preamble() {
    for mark in [";", "#", "//", "%"] {
        let text = format!("{}1. e4 e5", format!("{mark} note\n\n").repeat(2500));
        let kept = if mark == "%" { 0 } else { 2500 };
        assert_eq!(only_game(&text).main_line.comments.len(), kept);
    }
    for text in ["1 e4 e5", "1.e4! e5", "1. ♘f3 ♞f6", "1.e4+= e5", "e2-e4 e7-e5", "1. -- e5"] {
        assert_eq!(only_game(text).main_line.plies.len(), 2, "{text}");
    }
    for start in ["[Event \"a\"]\n1. e4", "1. e4"] {
        let pgn = only_game(&format!("*** U12 final, hall a1, 1-0 ***\nRound 1\n\n{start}"));
        assert_eq!(movetext(&pgn), "{ *** U12 final, hall a1, 1-0 *** Round 1 } 1. e4 *");
    }
}

#[test]
fn remarks_after_the_last_game_stay_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    for remark in ["{Black lost on time.}", "; Black lost on time.", "Black lost on time."] {
        std::fs::write(&path, format!("[Event \"a\"]\n\n1. e4 e5 1-0\n\n{remark}\n")).unwrap();
        let run = analyse(&format!("{} --depth 1", path.display()), "");
        let text = run.output.replace('\n', " ");
        assert!(run.succeeded && text.ends_with("] Black lost on time. } 1-0  "), "{text}");
    }
    assert!(analyse("- --depth 1", "1. e4 *\n\n{piped}").output.contains(" piped }"));
}

#[test]
fn a_warning_leaves_the_exit_status_alone_and_a_broken_main_line_does_not() {
    let run = analyse("- --depth 1", "[Event \"a\"]\n\n1. e4 c5 2. c3 (2... Nf6) *");
    assert!(run.succeeded && run.errors.starts_with("warning: standard input, line 3: "));
    assert!(run.output.replace('\n', " ").contains("] (2... Nf6) }"), "{}", run.output);

    let text = "1. e4 e4 *\n1. d4 *";
    let run = analyse("- --depth 1", text);
    assert!(!run.succeeded && run.errors.starts_with("standard input, line 1: \"e4\" is illegal"));
    assert!(run.output.contains("] e4 }"));
    assert_eq!(analyse("- --depth 1 --json", text).column("game"), serde_json::json!([2]));
}

#[test]
fn long_runs_of_one_token_are_read_whole() {
    let spaces = " ".repeat(200_000);
    let pgn = only_game(&format!("1. e4 {}{spaces}", "$1 ".repeat(200_000)));
    assert_eq!(pgn.main_line.plies[0].glyphs.len(), 200_000);
}

/// Fuzzing with a soup of tokens, among which numbered words stand for the user's own.
#[test]
fn no_word_is_lost_and_what_is_written_reads_back_clean() {
    const PIECES: &str = "1. 2. 1... 1 3 ... e4 e5 d4 d5 Nf3 Nf6 0-0 0000 -- e4+= ( ) ( ) { } { } ; \
                          [ ] \" $1 $ ! ?! +/- = 1-0 * ½ - é … 0.5 e.p. \n \n\n \n[Event\t\"a\"]\n";
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut checked = 0;
    for _ in 0..3000 {
        let (mut text, mut words) = ("[Event \"a\"]\n1. e4 ".to_owned(), Vec::new());
        for index in 0..random.usize(..40) {
            text += pieces[random.usize(..pieces.len())];
            text += if random.u8(..4) == 0 { "" } else { " " };
            if random.u8(..5) == 0 {
                words.push(format!("word{index:02}"));
                text += &format!(" word{index:02} ");
            }
        }
        let mut written = String::new();
        for record in formats::read(text.as_bytes()) {
            match record.unwrap_or_else(|fault| panic!("{text}: {fault}")) {
                Record::Game(pgn) => {
                    let again = pgn::read(pgn.to_string().as_bytes()).next().unwrap().unwrap();
                    assert_eq!(again.to_string(), pgn.to_string(), "{text}");
                    assert!(again.warnings.is_empty() && again.damage.is_none(), "{text}");
                    written += &pgn.to_string();
                }
                Record::Epilogue(epilogue) => written += &epilogue.to_string(),
                Record::Position(_) => panic!("{text}"),
            }
        }
        words.iter().for_each(|word| assert!(written.contains(word), "{word} of {text}"));
        checked += words.len();
    }
    assert!(checked > 5000);
}
