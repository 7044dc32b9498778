use bulletformat::{BulletFormat, ChessBoard};
use fastrand::Rng;
use rookery::internals::chess::Color;
use rookery_tuning::data::bullet;
use rookery_tuning::data::file::{GameWriter, blocks, frame};
use rookery_tuning::data::record::GameRecord;
use rookery_tuning::trainer::features::PieceSquareFeatures;

use crate::support::{Workplace, read_games, self_play};

fn some_games() -> Vec<GameRecord> {
    self_play(4, 1, "--nodes 200 --inner-depth 1 --chess960 0.5")
}

#[test]
fn games_survive_a_file_of_many_blocks() {
    let games: Vec<_> = some_games().into_iter().cycle().take(100).collect();
    let place = Workplace::new();
    place.write("a.games", games.iter().flat_map(frame).collect::<Vec<_>>());
    assert!(blocks(&[place.path("a.games")]).unwrap().len() > 2);
    assert!(read_games(&place.path("a.games")) == games);
}

#[test]
fn a_torn_or_damaged_frame_costs_only_its_own_game() {
    let games = some_games();
    let [first, middle, last] = [0, 1, 2].map(|index| frame(&games[index]));
    let place = Workplace::new();
    let read = |parts: &[&[u8]]| {
        place.write("a.games", parts.concat());
        read_games(&place.path("a.games"))
    };
    let others = [games[0].clone(), games[2].clone()];
    for offset in (0..20).chain([middle.len() / 2, middle.len() - 3]) {
        let torn = &middle[..offset];
        assert!(read(&[&first, torn, &last]) == others, "cut at {offset}");
        assert!(read(&[torn, &first, &last]) == others, "cut at {offset}");
        assert!(read(&[&first, &last, torn]) == others, "cut at {offset}");
        let mut damaged = middle.clone();
        damaged[offset] ^= 0x80;
        assert!(read(&[&first, &damaged, &last]) == others, "flipped at {offset}");
        assert!(read(&[&damaged, &first, &last]) == others, "flipped at {offset}");
        assert!(read(&[&damaged]).is_empty(), "flipped at {offset}");
    }
}

#[test]
fn a_file_whose_start_is_wiped_keeps_its_other_games_and_takes_more() {
    let games = some_games();
    let place = Workplace::new();
    for (name, wiped) in [("a.games", 4), ("b.games", 64), ("named-otherwise", 4)] {
        let mut bytes: Vec<_> = games[..3].iter().flat_map(frame).collect();
        bytes[..wiped].fill(0);
        place.write(name, bytes);
        GameWriter::append_to(&place.path(name)).unwrap().write(&games[3]).unwrap();
        assert!(read_games(&place.path(name)) == games[1..], "{name}");
    }
}

#[test]
fn a_later_format_is_refused() {
    let mut bytes = frame(&some_games()[0]);
    bytes[8] = 2;
    let checksum = crc32fast::hash(&bytes[8..]);
    bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
    let place = Workplace::new();
    place.write("a.games", bytes);
    place.refuses("export a.games -o a.bullet", "a.games: its format 2 needs a newer");
}

#[test]
fn a_garbled_record_never_panics() {
    let mut game = some_games().remove(0);
    game.inner_nodes.truncate(10);
    let rng = &mut Rng::with_seed(1);
    let mut refusals = 0;
    for _ in 0..3000 {
        let mut bytes = game.to_bytes();
        let index = rng.usize(..bytes.len());
        bytes[index] = rng.u8(..);
        let checked = GameRecord::from_bytes(&bytes).and_then(|game| {
            let features = game
                .inner_nodes
                .iter()
                .map(|node| PieceSquareFeatures::new(&node.board.piece_sets(), 1));
            assert!(features.flat_map(|all| [all.of(0), all.of(1)].concat()).all(|f| f < 768));
            game.turns()
        });
        refusals += usize::from(checked.is_err());
    }
    assert!(refusals > 0);
}

#[test]
fn export_is_what_bulletformat_makes_of_the_same_positions() {
    for game in some_games() {
        let turns = game.turns().unwrap();
        let expected = turns.iter().filter_map(|turn| {
            let sign = if turn.position.side_to_move() == Color::White { 1 } else { -1 };
            let (fen, score) = (turn.position.to_fen(), sign * turn.learnable_score()?);
            format!("{fen} | {score} | {:.1}", game.result.for_white()).parse().ok()
        });
        let expected: Vec<ChessBoard> = expected.collect();
        assert!(!expected.is_empty());
        let exported = bullet::records(&game, bullet::ScoreUnit::Engine).unwrap();
        assert_eq!(exported.as_flattened(), ChessBoard::as_bytes_slice(&expected));
    }
}
