//! Seeded mutation fuzzing. `ROOKERY_FUZZ_ROUNDS` makes the parsers' runs longer.

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::uci::Command;

use crate::support::{Client, KIWIPETE, position, random_positions};

const COMMANDS: [&str; 9] = [
    "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1",
    "position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w HAha d6 98 65535 moves e5d6 e8h8 0000 g8g7 b7a8q",
    "go wtime 100 btime -100 winc 1 binc 1 movestogo 3 ponder",
    "go depth 3 nodes 500 mate 2 movetime 5 infinite searchmoves e2e4 a7a8q",
    "go perft 2",
    "setoption name MultiPV value 3",
    "setoption name UCI_Chess960 value true",
    "genfens 1 seed 7 book None",
    "d flip eval uci ucinewgame debug on ponderhit help memory",
];
const ODD_WORDS: [&str; 10] =
    ["0", "-1", "65536", "18446744073709551616", "1e999", "é", "\u{2003}", "\u{feff}", "\0", "/"];

fn rounds() -> usize {
    std::env::var("ROOKERY_FUZZ_ROUNDS").map_or(100_000, |rounds| rounds.parse().unwrap())
}

/// Makes a few random edits to one sample, with material from the others.
fn mutate(samples: &[impl AsRef<str>], random: &mut Rng) -> String {
    let pick = |random: &mut Rng| samples[random.usize(..samples.len())].as_ref().as_bytes();
    let mut bytes = pick(random).to_vec();
    for _ in 0..random.u8(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..4)).min(bytes.len());
        let donor = pick(random);
        let from = random.usize(..donor.len());
        let (range, patch) = match random.u8(..6) {
            0 => (start..end, vec![random.u8(..)]),
            1 => (start..end, ODD_WORDS[random.usize(..ODD_WORDS.len())].into()),
            2 => (start..bytes.len(), donor[from..].to_vec()),
            3 => (start..end, Vec::new()),
            _ => (start..(start + 1).min(bytes.len()), vec![donor[from]]),
        };
        bytes.splice(range, patch);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn any_fen_that_is_accepted_can_be_played_from() {
    let mut samples: Vec<String> = random_positions(1, 8).iter().map(Position::to_fen).collect();
    samples.extend(std::iter::repeat_n(KIWIPETE.to_owned(), 100));
    let mut random = Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..rounds() {
        let Ok(at) = Position::from_fen(&mutate(&samples, &mut random)) else { continue };
        accepted += 1;
        assert_eq!(position(&at.to_fen()), at);
        if let Some(mv) = random.choice(at.legal_moves()) {
            let next = at.play(mv);
            assert!(at.is_legal(mv) && position(&next.to_fen()) == next, "{} {mv:?}", at.to_fen());
        }
    }
    assert!(accepted > rounds() / 50, "{accepted}");
}

#[test]
fn any_line_parses_and_any_refusal_is_one_short_line() {
    let mut random = Rng::with_seed(2);
    for _ in 0..rounds() {
        if let Command::Invalid(cause) | Command::Position(Err(cause)) =
            Command::parse(mutate(&COMMANDS, &mut random))
        {
            assert!(cause.len() < 2000 && !cause.contains(char::is_control), "{cause:?}");
        }
    }
}

#[test]
fn any_move_text_is_refused_or_legal() {
    let (at, mut random) = (position(KIWIPETE), Rng::with_seed(3));
    for _ in 0..rounds() {
        let text = mutate(&["Nxf7+", "O-O-O", "dxe6", "e1g1", "Qf3-f6!?", "a8=Q"], &mut random);
        assert!(
            at.parse_san(&text).into_iter().chain(at.parse_uci(&text)).all(|mv| at.is_legal(mv))
        );
    }
}

#[test]
fn a_running_engine_survives_mutated_commands_and_answers_each_go_once() {
    let (mut client, mut random) = (Client::new(), Rng::with_seed(4));
    for _ in 0..3000 {
        let line = mutate(&COMMANDS, &mut random).replace('\n', " ");
        let is_search = matches!(Command::parse(&line), Command::Go(_));
        let output = client.ask(format!("{line}\nstop"));
        let answers = output.iter().filter(|line| line.starts_with("bestmove")).count();
        assert_eq!(answers, usize::from(is_search), "{line:?}");
    }
}
