//! What the tests share.

mod client;

pub use client::{Client, Info};
use fastrand::Rng;
use rookery::internals::chess::{Game, Position};

pub const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 8";
/// Castling, en passant, promotions and pins are all a move or two away.
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        match game.position().parse_uci(text) {
            Some(mv) => game.play(mv),
            None if text == "0000" => game.play_null(),
            None => panic!("{text} is illegal"),
        }
    }
    game
}

/// A standard, a double Chess960 or a tactical start.
pub fn random_start(random: &mut Rng) -> Position {
    match random.u8(..4) {
        0 => Position::start(),
        1 => position(KIWIPETE),
        _ => Position::chess960(random.usize(..960), random.usize(..960)),
    }
}

/// The positions of `games` random games.
pub fn random_positions(seed: u64, games: usize) -> Vec<Position> {
    let mut random = Rng::with_seed(seed);
    let mut positions = Vec::new();
    for _ in 0..games {
        let start = random_start(&mut random);
        let step =
            |position: &Position| Some(position.play(random.choice(position.legal_moves())?));
        positions.extend(std::iter::successors(Some(start), step).take(200));
    }
    positions
}

/// The affinity of a process or thread, given by its folder under `/proc`.
#[cfg(target_os = "linux")]
pub fn allowed_processors(task: &str) -> Vec<usize> {
    let status = std::fs::read_to_string(format!("/proc/{task}/status")).unwrap();
    let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        first.parse().unwrap()..=last.parse().unwrap()
    };
    list.trim().split(',').flat_map(range).collect()
}
