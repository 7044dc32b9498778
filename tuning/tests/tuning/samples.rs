//! From games to samples: features, targets and shuffling, and a run that learns from them.

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::eval::Evaluation;
use rookery::internals::eval::nnue::Perspective;
use rookery::internals::score::Bound;
use rookery_tuning::data::board::PackedBoard;
use rookery_tuning::data::file::GameWriter;
use rookery_tuning::data::record::{GameRecord, GameResult, InnerNode, LABEL_DEPTH, ScoredMove};
use rookery_tuning::trainer::features::PieceSquareFeatures;
use rookery_tuning::trainer::kernel::loss;
use rookery_tuning::trainer::model::Model;
use rookery_tuning::trainer::sample::{SCORE_PER_LOGIT, Sample, UNIT_WEIGHT, expectation};
use rookery_tuning::trainer::shuffle::Shuffler;
use rookery_tuning::trainer::targets::Targets;
use rookery_tuning::trainer::{Recipe, Training};

use crate::model::{SHAPES, exact};
use crate::support::{Workplace, flags, random_positions};

#[test]
fn features_are_the_engines() {
    for position in random_positions(500, &mut Rng::with_seed(1)) {
        let features = PieceSquareFeatures::new(&PackedBoard::new(&position).piece_sets(), 8);
        let mover = position.side_to_move();
        for (side, color) in [mover, !mover].into_iter().enumerate() {
            let perspective = Perspective::new(color, position.king(color), 8);
            let mut expected: Vec<_> =
                position.placements().map(|p| perspective.feature(p) as u16).collect();
            let mut found = features.of(side).to_vec();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "{}", position.to_fen());
        }
    }
}

#[test]
fn deep_inner_nodes_weigh_more_up_to_a_limit() {
    let mut game = GameRecord::without_moves(Position::start());
    let board = PackedBoard::new(&game.start);
    let node = |depth| InnerNode { board, score: 0, bound: Bound::Exact, depth, turn: 0 };
    game.inner_nodes = [2, 5, 7, 12, 40].map(node).to_vec();
    let weights = |text| {
        let mut samples = Vec::new();
        flags::<Targets>(text).add_samples(&game, &mut samples).unwrap();
        samples
            .iter()
            .map(|sample| f32::from(sample.weight) / f32::from(UNIT_WEIGHT))
            .collect::<Vec<_>>()
    };
    assert_eq!(weights("--depth-weight 0.5"), [1.0, 1.0, 2.0, 4.5, 4.5]);
    assert_eq!(weights(""), [1.0; 5]);
}

#[test]
fn the_inner_scale_spares_tablebase_labels_and_played_positions() {
    let mut game = GameRecord::without_moves(Position::start());
    let board = PackedBoard::new(&game.start);
    let node = |depth| InnerNode { board, score: 100, bound: Bound::Lower, depth, turn: 0 };
    game.inner_nodes = [LABEL_DEPTH, 5].map(node).to_vec();
    game.moves.push(ScoredMove::new(game.start.parse_san("e4").unwrap(), Some(100)));
    let mut samples = Vec::new();
    flags::<Targets>("--inner-scale 1.5 --blend 0").add_samples(&game, &mut samples).unwrap();
    let targets: Vec<_> = samples.iter().map(|sample| sample.target).collect();
    assert_eq!(targets, [100, 150, 100].map(expectation));
}

#[test]
fn the_ending_weight_applies_up_to_twelve_men() {
    let start = Position::from_fen("4k3/ppppp3/8/8/8/8/PPPPPP2/4K3 w").unwrap();
    let mut game = GameRecord::without_moves(start.clone());
    let mut position = start;
    for text in ["e4", "d5", "exd5", "e6"] {
        let mv = position.parse_san(text).unwrap();
        let board = PackedBoard::new(&position);
        game.moves.push(ScoredMove::new(mv, Some(0)));
        game.inner_nodes.push(InnerNode {
            board,
            score: 0,
            bound: Bound::Exact,
            depth: 5,
            turn: 0,
        });
        position = position.play(mv);
    }
    let mut samples = Vec::new();
    let targets: Targets = flags("--ending-weight 0.25 --game-weight 2");
    targets.add_samples(&game, &mut samples).unwrap();
    let weights: Vec<_> =
        samples.iter().map(|sample| f32::from(sample.weight) / f32::from(UNIT_WEIGHT)).collect();
    // Inner nodes in order, and then the quiet moves from last to first.
    assert_eq!(weights, [1.0, 1.0, 1.0, 0.25, 0.5, 2.0, 2.0]);
}

#[test]
fn targets_blend_the_score_with_the_return() {
    let mut game = GameRecord::without_moves(Position::start());
    game.result = GameResult::BlackWins;
    let mut position = Position::start();
    for (text, score) in [("e4", Some(100)), ("d5", None), ("exd5", Some(200)), ("Nf6", Some(40))] {
        let mv = position.parse_san(text).unwrap();
        game.moves.push(ScoredMove::new(mv, score));
        position = position.play(mv);
    }
    let targets = |text: &str| {
        let mut samples = Vec::new();
        flags::<Targets>(text).add_samples(&game, &mut samples).unwrap();
        samples.iter().rev().map(|sample| sample.target).collect::<Vec<_>>()
    };
    // The move without a score and the capture give no samples.
    assert_eq!(targets("--blend 0"), [expectation(100), expectation(40)]);
    assert_eq!(targets("--blend 1 --lambda 1"), [0.0, 1.0]);
    let white_return = 0.5 * expectation(200) + 0.25 * expectation(-40);
    let expected = 0.25 * expectation(100) + 0.75 * white_return;
    assert!((targets("--blend 0.75 --lambda 0.5")[0] - expected).abs() < 1e-6);
}

/// Writes one game for each list of scored positions.
fn write_games(place: &Workplace, games: impl Iterator<Item = Vec<(PackedBoard, i16)>>) {
    let writer = GameWriter::append_to(&place.path("a.games")).unwrap();
    for nodes in games {
        let node =
            |(board, score)| InnerNode { board, score, bound: Bound::Exact, depth: 5, turn: 0 };
        let inner_nodes = nodes.into_iter().map(node).collect();
        let game = GameRecord { inner_nodes, ..GameRecord::without_moves(Position::start()) };
        writer.write(&game).unwrap();
    }
}

#[test]
fn shuffling_is_bounded_complete_and_holds_out_whole_games() {
    const GAMES: i16 = 1000;
    const NODES: usize = 800;
    let place = Workplace::new();
    let board = PackedBoard::new(&Position::start());
    write_games(&place, (0..GAMES).map(|game| vec![(board, game); NODES]));
    let game_of =
        |sample: &Sample| (SCORE_PER_LOGIT * (sample.target / (1.0 - sample.target)).ln()).round();

    let recipe: Recipe = flags("--memory 1 --epochs 2");
    let mut shuffler = Shuffler::new(&[place.path("")], &recipe, Rng::with_seed(8)).unwrap();
    let mut counts = [[0; 2]; GAMES as usize];
    while shuffler.refill().unwrap().is_some() {
        let samples = &shuffler.samples;
        assert!(samples.len() < NODES * GAMES as usize / 2);
        let neighbours = samples.windows(2).filter(|pair| pair[0].target == pair[1].target);
        assert!(neighbours.count() <= samples.len() / 10);
        samples.iter().for_each(|sample| counts[game_of(sample) as usize][0] += 1);
    }
    shuffler.held_out.iter().for_each(|sample| counts[game_of(sample) as usize][1] += 1);
    assert!(!shuffler.held_out.is_empty());
    assert!(counts.iter().all(|&count| count == [2 * NODES, 0] || count == [0, NODES]));
}

#[test]
fn training_lowers_the_held_out_loss() {
    let place = Workplace::new();
    let positions = random_positions(8000, &mut Rng::with_seed(9));
    let scored = |p: &Position| (PackedBoard::new(p), Evaluation::Tables.evaluate(p) as i16);
    write_games(&place, positions.chunks(10).map(|game| game.iter().map(scored).collect()));
    let samples: Vec<_> = positions.iter().map(|p| exact(p, expectation(scored(p).1))).collect();
    let mut model = Model::untrained(SHAPES[0], &mut Rng::with_seed(9));
    let untrained = loss(&model, &samples) / samples.len() as f64;

    let training = Training {
        recipe: &flags("--epochs 10 --batch 256 --rate 0.005"),
        sources: &[place.path("a.games")],
        seed: 9,
        resume_from: 0.0,
        reports: 1,
    };
    let report = training.run(&mut model, |_, _| Ok(())).unwrap();
    assert!(
        report.held_out > 0.0 && report.held_out < untrained / 5.0,
        "{report} from {untrained}"
    );
}
