//! The float net: its loss, gradients, growth and file.

use std::sync::Arc;

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::eval::nnue::Tensor;
use rookery::internals::score::Bound;
use rookery_tuning::data::board::PackedBoard;
use rookery_tuning::trainer::kernel::{accumulate_gradient, loss};
use rookery_tuning::trainer::model::{Model, Shape, zeros};
use rookery_tuning::trainer::optimiser::Optimiser;
use rookery_tuning::trainer::sample::{SCORE_PER_LOGIT, Sample, UNIT_WEIGHT};
use rookery_tuning::trainer::trees::TreePlace;

use crate::support::random_positions;

/// 224 needs runs of every size on 512-bit vectors.
pub const SHAPES: [Shape; 4] = [
    Shape::plain(32, 1),
    Shape::plain(128, 8),
    Shape::plain(224, 3),
    Shape { width: 160, buckets: 2, king_buckets: 4, handcrafted_units: 64, head: 16 },
];

/// Its hidden units are spread below, within and above the clipped range, but away from the kink
/// at its top, where there is no derivative.
pub fn random_model(shape: Shape, rng: &mut Rng) -> Model {
    let mut model = Model::untrained(shape, rng);
    model.parameters[shape.range(Tensor::FeatureBiases)]
        .fill_with(|| [-0.1, 0.1, 0.3, 1.8][rng.usize(..4)]);
    model.parameters[shape.range(Tensor::OutputWeights).start..]
        .fill_with(|| 0.3 * (rng.f32() - 0.5));
    model.parameters[shape.range(Tensor::HandcraftedWeights)]
        .fill_with(|| 0.02 * (rng.f32() - 0.5));
    model.parameters[shape.range(Tensor::HeadWeights)].fill_with(|| 0.04 * (rng.f32() - 0.5));
    model.parameters[shape.range(Tensor::HeadBiases)]
        .fill_with(|| [-1.0, 0.5, 0.5, 2.0][rng.usize(..4)]);
    model
}

pub fn exact(position: &Position, target: f32) -> Sample {
    let board = PackedBoard::new(position);
    Sample {
        board,
        target,
        weight: UNIT_WEIGHT,
        bound: Bound::Exact,
        played: true,
        place: TreePlace::First,
    }
}

/// The float net's score, recovered from its loss against a target of zero.
fn float_score(model: &Model, position: &Position) -> f64 {
    let prediction = loss(model, &[exact(position, 0.0)]).sqrt();
    f64::from(SCORE_PER_LOGIT) * (prediction / (1.0 - prediction)).ln()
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
        let mut gradient = zeros(shape);
        accumulate_gradient(&model, &samples, &mut gradient);

        for layer in Tensor::ALL
            .map(|tensor| shape.range(tensor))
            .into_iter()
            .filter(|layer| !layer.is_empty())
        {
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
        let mut rounded = Model::from_network(&network);
        assert_eq!(rounded.quantised().unwrap().weights(), network.weights());
        for weight in &mut rounded.parameters[shape.range(Tensor::FeatureWeights)] {
            *weight = ((*weight * 4080.0).round() / 16.0 + 0.5).floor() / 255.0;
        }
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
fn a_saved_net_has_finer_input_weights_than_the_accumulator() {
    let model = random_model(SHAPES[0], &mut Rng::with_seed(4));
    let saved = Model::from_bytes(&model.quantised().unwrap().to_bytes()).unwrap();
    for (tensor, one) in [(Tensor::FeatureWeights, 4080.0), (Tensor::HandcraftedWeights, 1020.0)] {
        for index in model.shape.range(tensor) {
            assert!((saved.parameters[index] - model.parameters[index]).abs() < 0.501 / one);
        }
    }
}

#[test]
fn a_grown_net_keeps_its_function_and_its_new_units_learn() {
    let rng = &mut Rng::with_seed(5);
    let small = random_model(Shape::plain(32, 2), rng);
    let shape = Shape::plain(96, 8);
    let mut grown = small.grown(shape, rng).unwrap();
    let positions = random_positions(200, rng);
    let [before, after] = [&small, &grown].map(|model| Arc::new(model.quantised().unwrap()));
    for position in &positions {
        assert_eq!(after.evaluate(position), before.evaluate(position));
    }

    let last_unit = shape.range(Tensor::FeatureBiases).end - 1;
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
fn fewer_buckets_start_as_the_old_ones() {
    let rng = &mut Rng::with_seed(6);
    let model = random_model(Shape::plain(32, 4), rng);
    let split = model.grown(Shape::plain(32, 8), rng).unwrap();
    assert!(split.grown(model.shape, rng).unwrap() == model);
}

#[test]
fn a_net_keeps_its_scores_through_every_kind_of_growth() {
    let rng = &mut Rng::with_seed(8);
    let positions = random_positions(200, rng);
    let scores = |model: &Model| {
        let network = Arc::new(model.quantised().unwrap());
        positions.iter().map(|position| network.evaluate(position)).collect::<Vec<_>>()
    };
    let plain = Shape::plain(96, 2);
    let largest =
        Shape { width: 256, buckets: 4, king_buckets: 8, handcrafted_units: 128, head: 24 };
    for (small, large) in [
        (plain, SHAPES[3]),
        (plain, Shape { handcrafted_units: 64, ..plain }),
        (plain, Shape { width: 128, handcrafted_units: 128, ..plain }),
        (SHAPES[3], largest),
    ] {
        let model = random_model(small, rng);
        let grown = model.grown(large, rng).unwrap();
        assert_eq!(scores(&grown), scores(&model), "{small} to {large}");
        assert!(grown.grown(small, rng).is_err());
    }
}

#[test]
fn a_new_head_learns_and_so_do_king_buckets_without_samples() {
    let (shape, rng) = (SHAPES[3], &mut Rng::with_seed(9));
    let before = random_model(Shape::plain(96, 2), rng).grown(shape, rng).unwrap();
    let mut model = before.clone();
    let mut optimiser = Optimiser::new(shape, 0.0, 1.0);
    for _ in 0..20 {
        optimiser.step(&mut model, &[exact(&Position::start(), 0.99)], 0.003);
    }
    let inputs = shape.range(Tensor::FeatureWeights);
    let last_king_bucket = inputs.end - inputs.len() / shape.king_buckets..inputs.end;
    for range in [shape.range(Tensor::HeadWeights), last_king_bucket] {
        assert!(
            range.into_iter().any(|i| (model.parameters[i] - before.parameters[i]).abs() > 1e-3)
        );
    }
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
    for shape in [SHAPES[2], SHAPES[3]] {
        let model = random_model(shape, &mut Rng::with_seed(7));
        let mut bytes = model.to_bytes();
        assert_eq!(Model::from_bytes(&bytes).unwrap(), model);
        for length in [0, 4, 8, 20, bytes.len() - 1] {
            assert!(Model::from_bytes(&bytes[..length]).is_err());
        }
        bytes[1000] ^= 1;
        assert!(Model::from_bytes(&bytes).is_err());
    }
}
