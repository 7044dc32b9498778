use std::sync::Arc;

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::eval::Evaluation;
use rookery::internals::eval::nnue::View;
use rookery::internals::score::Bound;
use rookery_tuning::data::board::PackedBoard;
use rookery_tuning::data::file::GameWriter;
use rookery_tuning::data::record::{GameRecord, GameResult, InnerNode, ScoredMove};
use rookery_tuning::trainer::kernel::{accumulate_gradient, loss};
use rookery_tuning::trainer::model::{Model, Shape};
use rookery_tuning::trainer::optimiser::Optimiser;
use rookery_tuning::trainer::sample::{SCORE_PER_LOGIT, Sample, UNIT_WEIGHT, expectation};
use rookery_tuning::trainer::shuffle::Shuffler;
use rookery_tuning::trainer::targets::Targets;
use rookery_tuning::trainer::{Recipe, Training};

use crate::support::{Workplace, flags, random_positions};

/// 224 needs runs of every size on 512-bit vectors.
const SHAPES: [Shape; 3] = [
    Shape { width: 32, buckets: 1 },
    Shape { width: 128, buckets: 8 },
    Shape { width: 224, buckets: 3 },
];

/// Its hidden units are spread below, within and above the clipped range, but away from the kink
/// at its top, where there is no derivative.
fn random_model(shape: Shape, rng: &mut Rng) -> Model {
    let mut model = Model::untrained(shape, rng);
    model.parameters[shape.feature_biases()].fill_with(|| [-0.1, 0.1, 0.3, 1.8][rng.usize(..4)]);
    model.parameters[shape.output_weights().start..].fill_with(|| 0.3 * (rng.f32() - 0.5));
    model.parameters[shape.motif_weights()].fill_with(|| 0.02 * (rng.f32() - 0.5));
    model
}

fn exact(position: &Position, target: f32) -> Sample {
    let board = PackedBoard::new(position);
    Sample { board, target, weight: UNIT_WEIGHT, bound: Bound::Exact, played: true }
}

/// The float net's score, recovered from its loss against a target of zero.
fn float_score(model: &Model, position: &Position) -> f64 {
    let prediction = loss(model, &[exact(position, 0.0)]).sqrt();
    f64::from(SCORE_PER_LOGIT) * (prediction / (1.0 - prediction)).ln()
}

#[test]
fn features_are_the_engines() {
    for position in random_positions(500, &mut Rng::with_seed(1)) {
        let features = PackedBoard::new(&position).features();
        let mover = position.side_to_move();
        for (side, color) in [mover, !mover].into_iter().enumerate() {
            let view = View::new(color, position.king(color));
            let mut expected: Vec<_> =
                position.placements().map(|p| view.feature(p) as u16).collect();
            let mut found = features.of(side).to_vec();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "{}", position.to_fen());
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    const STEP: f32 = 2e-3;
    let rng = &mut Rng::with_seed(2);
    for shape in SHAPES {
        let mut model = random_model(shape, rng);
        let samples: Vec<_> = (random_positions(24, rng).iter())
            .map(|position| Sample {
                weight: rng.u16(8..40),
                bound: [Bound::Exact, Bound::Lower, Bound::Upper][rng.usize(..3)],
                played: rng.bool(),
                ..exact(position, rng.f32())
            })
            .collect();
        let mut gradient = shape.zeros();
        accumulate_gradient(&model, &samples, &mut gradient);

        let layers = [
            shape.feature_weights(),
            shape.feature_biases(),
            shape.output_weights(),
            shape.motif_weights(),
            shape.output_biases(),
        ];
        for layer in layers {
            let (mut squared_error, mut squared_size) = (0.0, 0.0);
            for _ in 0..300 {
                let index = rng.usize(layer.clone());
                let weight = model.parameters[index];
                let [below, above, _] = [-STEP, STEP, 0.0].map(|change| {
                    model.parameters[index] = weight + change;
                    loss(&model, &samples)
                });
                let measured = (above - below) / f64::from(2.0 * STEP);
                squared_error += (measured - f64::from(gradient[index])).powi(2);
                squared_size += measured.powi(2);
            }
            let relative_error = (squared_error / squared_size).sqrt();
            assert!(relative_error < 0.005, "{shape:?}, {layer:?}: {relative_error}");
        }
    }
}

#[test]
fn a_bound_costs_only_on_its_wrong_side() {
    let level = Model::untrained(SHAPES[0], &mut Rng::with_seed(3));
    let cost =
        |bound, target| loss(&level, &[Sample { bound, ..exact(&Position::start(), target) }]);
    assert_eq!([cost(Bound::Lower, 0.25), cost(Bound::Lower, 0.75)], [0.0, 0.0625]);
    assert_eq!([cost(Bound::Upper, 0.25), cost(Bound::Upper, 0.75)], [0.0625, 0.0]);
}

#[test]
fn an_inner_node_pulls_no_harder_for_being_far_off() {
    let pull = |played, target| Sample { played, ..exact(&Position::start(), target) }.loss(0.5).1;
    assert_eq!(pull(false, 0.45), pull(true, 0.45));
    assert_eq!(pull(false, 0.0), pull(false, 0.25));
    assert_eq!(pull(true, 0.0), 2.0 * pull(true, 0.25));
}

#[test]
fn the_quantised_net_agrees_with_the_float_one() {
    let rng = &mut Rng::with_seed(4);
    for shape in SHAPES {
        let model = random_model(shape, rng);
        let network = Arc::new(model.quantised().unwrap());
        let rounded = Model::from_network(&network);
        assert_eq!(rounded.quantised().unwrap().weights(), network.weights());
        let mut total_drift = 0.0;
        for position in random_positions(100, rng) {
            let score = f64::from(network.evaluate(&position));
            assert!((score - float_score(&rounded, &position)).abs() < 1.5, "{shape:?}");
            total_drift += (score - float_score(&model, &position)).abs();
        }
        assert!(total_drift / 100.0 < 35.0, "{shape:?}: {total_drift}");
    }
}

#[test]
fn a_grown_net_keeps_its_function_and_its_new_units_learn() {
    let rng = &mut Rng::with_seed(5);
    let small = random_model(Shape { width: 32, buckets: 2 }, rng);
    let shape = Shape { width: 96, buckets: 8 };
    let mut grown = small.grown(shape, rng).unwrap();
    let positions = random_positions(200, rng);
    let [before, after] = [&small, &grown].map(|model| Arc::new(model.quantised().unwrap()));
    for position in &positions {
        assert_eq!(after.evaluate(position), before.evaluate(position));
    }

    let last_unit = shape.feature_biases().end - 1;
    let untrained = grown.parameters[last_unit];
    let samples: Vec<_> = positions.iter().map(|position| exact(position, 0.9)).collect();
    let mut optimiser = Optimiser::new(shape, 0.0, 1.0);
    for _ in 0..10 {
        optimiser.step(&mut grown, &samples, 0.01);
    }
    assert!((grown.parameters[last_unit] - untrained).abs() > 1e-3);
    assert!(grown.grown(small.shape, rng).is_err());
}

#[test]
fn a_bucket_without_samples_learns_from_the_others() {
    let shape = SHAPES[1];
    let mut model = Model::untrained(shape, &mut Rng::with_seed(6));
    let mut optimiser = Optimiser::new(shape, 0.0, 1.0);
    for _ in 0..200 {
        optimiser.step(&mut model, &[exact(&Position::start(), 0.9)], 0.01);
    }
    let bare_kings = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w - - 0 1").unwrap();
    assert!(float_score(&model, &bare_kings) > 10.0);
}

#[test]
fn float_weights_survive_a_file_and_damage_is_noticed() {
    let model = random_model(SHAPES[2], &mut Rng::with_seed(7));
    let mut bytes = model.to_bytes();
    assert_eq!(Model::from_bytes(&bytes).unwrap(), model);
    for length in [0, 4, 8, 20, bytes.len() - 1] {
        assert!(Model::from_bytes(&bytes[..length]).is_err());
    }
    bytes[1000] ^= 1;
    assert!(Model::from_bytes(&bytes).is_err());
}

#[test]
fn float_weights_of_an_earlier_version_load_with_later_motifs_that_weigh_nothing() {
    for (version, stored) in [(1, 0), (2, 1071 * 2 * 32)] {
        let mut model = random_model(SHAPES[2], &mut Rng::with_seed(7));
        let motifs = model.shape.motif_weights();
        let later = motifs.start + stored..motifs.end;
        model.parameters[later.clone()].fill(0.0);
        let mut bytes = model.to_bytes();
        bytes.drain(16 + 4 * later.start..16 + 4 * later.end);
        bytes.truncate(bytes.len() - 4);
        bytes[4] = version;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert_eq!(Model::from_bytes(&bytes).unwrap(), model);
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
