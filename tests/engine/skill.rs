//! The sparring partner: its games vary or repeat, and its errors are a person's.

use rookery::internals::chess::{Color, Outcome, Position};

use crate::support::{Client, game};

/// Too long to cut any search short.
const CLOCK: &str = "wtime 100000000 btime 100000000";

/// The first moves of a new game against itself.
fn opening(client: &mut Client, limits: &str) -> String {
    client.send("ucinewgame");
    (0..20).fold(String::new(), |moves, _| {
        match client.position(&Position::start().to_fen(), &moves).go(limits).best_move.as_str() {
            "0000" => moves,
            best => format!("{moves} {best}"),
        }
    })
}

#[test]
fn games_on_a_clock_differ_unless_a_seed_repeats_them() {
    let mut unseeded = Client::limited("800", 0);
    for limits in [CLOCK, "movetime 100000000"] {
        assert_ne!(opening(&mut unseeded, limits), opening(&mut unseeded, limits));
    }
    assert_eq!(opening(&mut unseeded, "depth 3"), opening(&mut unseeded, "depth 3"));

    let mut seeded = Client::limited("800", 7);
    let first = opening(&mut seeded, CLOCK);
    assert_eq!(opening(&mut seeded, CLOCK), first);
    assert_eq!(opening(&mut Client::limited("800", 7), CLOCK), first);
    assert_ne!(opening(&mut Client::limited("800", 8), CLOCK), first);
}

#[test]
fn the_seed_does_not_touch_full_strength() {
    let play = |seed| opening(&mut Client::with(&[("Seed", seed)]), &format!("{CLOCK} depth 2"));
    assert_eq!([play("0"), play("1")], [play("2"), play("2")]);
}

#[test]
fn a_hanging_queen_is_taken_in_a_level_game_a_won_one_and_a_lost_one() {
    for elo in ["600", "1200", "1800"] {
        let mut client = Client::limited(elo, 0);
        for fen in [
            "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 9",
            "1n2k3/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQ - 0 19",
            "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/4K3 w kq - 0 19",
        ] {
            let takes = |seed: &u32| {
                assert_eq!(client.set("Seed", &seed.to_string()), None);
                client.position(fen, "").go(CLOCK).best_move == "f3h4"
            };
            let taken = (1..=40).filter(takes).count();
            assert!(taken >= 39, "{taken} of 40 at {elo}: {fen}");
        }
    }
}

#[test]
fn a_beginner_mates_a_bare_king_that_defends_itself() {
    let mut defender = Client::new();
    for (fen, seed) in ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w"].into_iter().zip(1..) {
        let mut beginner = Client::limited("600", seed);
        let mut moves = String::new();
        while let at = game(fen, &moves)
            && at.outcome().is_none()
        {
            let answer = match at.position().side_to_move() {
                Color::White => beginner.position(fen, &moves).go(CLOCK),
                Color::Black => defender.position(fen, &moves).go("nodes 1000"),
            };
            moves = format!("{moves} {}", answer.best_move);
        }
        let won = Some(Outcome::Checkmate { winner: Color::White });
        assert_eq!(game(fen, &moves).outcome(), won, "{fen} {moves}");
    }
}
