//! Offsets for whole search trees.

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::engine::openings::random_walk;
use rookery::internals::score::Bound;
use rookery_tuning::data::board::PackedBoard;
use rookery_tuning::data::record::{GameRecord, InnerNode, LABEL_DEPTH};
use rookery_tuning::trainer::Recipe;
use rookery_tuning::trainer::model::{Model, Shape};
use rookery_tuning::trainer::sample::{Sample, expectation};
use rookery_tuning::trainer::shuffle::Shuffler;
use rookery_tuning::trainer::targets::Targets;
use rookery_tuning::trainer::trees::{TreePlace, trees, without_offsets};

use crate::model::exact;
use crate::support::{Workplace, flags};

/// What is left of these scores, for a net that calls everything level. The movers take turns.
fn targets_left(scores: &[i16], bound: Bound, shared_error: f32) -> Vec<f32> {
    let sample = |(index, &score)| Sample {
        place: match index {
            0 => TreePlace::First,
            _ => [TreePlace::SameMover, TreePlace::OtherMover][index % 2],
        },
        played: false,
        bound,
        ..exact(&Position::start(), expectation(score))
    };
    let samples: Vec<_> = scores.iter().enumerate().map(sample).collect();
    let level = Model::untrained(Shape::plain(32, 1), &mut Rng::with_seed(1));
    without_offsets(&level, &samples, shared_error).iter().map(|sample| sample.target).collect()
}

#[test]
fn a_shared_error_shrinks_with_the_size_of_its_tree() {
    for (pairs, share_left) in [(2, 9.0 / 13.0), (50, 9.0 / 109.0)] {
        let left = targets_left(&[20, -20].repeat(pairs), Bound::Exact, 0.1);
        let expected = share_left * (expectation(20) - 0.5);
        assert!((left[0] - 0.5 - expected).abs() < 2e-4, "{left:?}");
        assert!((left[1] - 0.5 + expected).abs() < 2e-4, "{left:?}");
    }
}

#[test]
fn errors_that_are_not_shared_stay() {
    assert_eq!(targets_left(&[20; 10], Bound::Exact, 0.5), [expectation(20); 10]);
    assert_eq!(targets_left(&[20], Bound::Exact, 0.5), [expectation(20)]);
    assert!(targets_left(&[-20, -90, -5], Bound::Lower, 0.5).is_empty());
}

#[test]
fn the_mover_is_told_from_the_board() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let line: Vec<_> = random_walk(Position::start(), rng).skip(40).take(5).collect();
        let boards: Vec<_> = line.iter().map(|game| PackedBoard::new(game.position())).collect();
        for (ply, board) in boards.iter().enumerate() {
            let expected = [TreePlace::SameMover, TreePlace::OtherMover][ply % 2];
            assert_eq!(TreePlace::after(&boards[0], board), expected);
        }
    }
}

#[test]
fn a_study_is_one_tree_and_a_label_stands_alone() {
    let mut game = GameRecord::without_moves(Position::start());
    let board = PackedBoard::new(&game.start);
    let node = |(turn, depth)| InnerNode { board, score: 0, bound: Bound::Exact, depth, turn };
    let nodes = [(3, 6), (20, 6), (3, 7), (20, 6), (3, 6), (0, LABEL_DEPTH), (0, LABEL_DEPTH)];
    game.inner_nodes = nodes.map(node).to_vec();
    let mut samples = Vec::new();
    flags::<Targets>("").add_samples(&game, &mut samples).unwrap();
    assert_eq!(trees(&samples).map(<[_]>::len).collect::<Vec<_>>(), [1, 1, 3, 2]);
}

#[test]
fn shuffling_keeps_trees_whole() {
    let place = Workplace::new();
    place.run("selfplay tables -o a.games --games 3 --nodes 200 --inner-depth 2 --seed 1");
    let shuffled = |seed| {
        let recipe: Recipe = flags("--shared-error 0.05");
        let mut shuffler = Shuffler::new(&[place.path("")], &recipe, Rng::with_seed(seed)).unwrap();
        shuffler.refill().unwrap();
        let targets = |tree: &[Sample]| tree.iter().map(|sample| sample.target.to_bits()).collect();
        trees(&shuffler.samples).map(targets).collect::<Vec<Vec<_>>>()
    };
    let (mut first, mut second) = (shuffled(1), shuffled(2));
    assert!(first != second);
    first.sort();
    second.sort();
    assert!(first == second && first.iter().any(|tree| tree.len() > 20));
}
