//! Comparing nets by their loss.

use fastrand::Rng;
use rookery_tuning::trainer::calibration::Calibration;
use rookery_tuning::trainer::kernel::logits;
use rookery_tuning::trainer::model::{Model, Shape};
use rookery_tuning::trainer::sample::{Sample, sigmoid};
use rookery_tuning::trainer::validation::ValidationSet;

use crate::model::{exact, random_model};
use crate::support::random_positions;

fn seeded_model(seed: u64) -> Model {
    random_model(Shape::plain(32, 1), &mut Rng::with_seed(seed))
}

/// Forty samples whose targets are the teacher's predictions at this scale and tempo.
fn taught_by(teacher: &Model, scale: f32, tempo: f32) -> Vec<Sample> {
    let sample = |position| {
        let blank = exact(&position, 0.0);
        Sample { target: sigmoid(scale * logits(teacher, &[blank])[0] + tempo), ..blank }
    };
    random_positions(40, &mut Rng::with_seed(1)).into_iter().map(sample).collect()
}

#[test]
fn a_change_of_scale_and_tempo_is_found_and_costs_nothing() {
    let teacher = seeded_model(1);
    let set = ValidationSet::new(&[taught_by(&teacher, 1.5, -0.2)], |_| true).unwrap();
    let (fit, stranger) = (set.fit(&teacher), set.fit(&seeded_model(2)));
    let Calibration { scale, tempo } = fit.calibration;
    assert!((scale - 1.5).abs() < 0.01 && (tempo + 0.2).abs() < 0.01, "{scale} {tempo}");
    assert!(fit.loss < stranger.loss / 1000.0);
    assert!(fit.change_from(&stranger).0 < -0.999);
}

#[test]
fn a_net_that_scores_everything_alike_gets_the_mean_target() {
    let blind = Model::untrained(Shape::plain(32, 1), &mut Rng::with_seed(1));
    let positions = random_positions(2, &mut Rng::with_seed(1));
    let game = [(&positions[0], 0.58), (&positions[1], 0.62)].map(|(at, target)| exact(at, target));
    let fit = ValidationSet::new(&[game.to_vec()], |_| true).unwrap().fit(&blind);
    assert!((fit.calibration.predict(0.0) - 0.6).abs() < 1e-3, "{:?}", fit.calibration);
    assert_eq!(fit.calibration.scale, 1.0);
}

#[test]
fn a_sample_of_triple_weight_counts_as_three() {
    let (model, samples) = (seeded_model(2), taught_by(&seeded_model(1), 1.0, 0.0));
    let (first, rest) = samples.split_at(10);
    let weighted = |factor: u16| -> Vec<Sample> {
        first.iter().map(|&sample| Sample { weight: sample.weight * factor, ..sample }).collect()
    };
    let loss = |first: Vec<Sample>| {
        ValidationSet::new(&[first, rest.to_vec()], |_| true).unwrap().fit(&model).loss
    };
    assert!((loss(weighted(3)) / loss(first.repeat(3)) - 1.0).abs() < 1e-4);
    assert!((loss(weighted(3)) / loss(weighted(1)) - 1.0).abs() > 1e-3);
    assert!(ValidationSet::new(&[weighted(0)], |_| true).is_none());
}

#[test]
fn the_interval_narrows_with_more_games_but_not_with_longer_ones() {
    let samples = taught_by(&seeded_model(1), 1.0, 0.0);
    let error = |length: usize, copies: usize| {
        let games: Vec<_> = samples.chunks(4).map(|game| game.repeat(length)).collect();
        let set = ValidationSet::new(&vec![games; copies].concat(), |_| true).unwrap();
        set.fit(&seeded_model(2)).change_from(&set.fit(&seeded_model(3))).1
    };
    assert!((error(4, 1) / error(1, 1) - 1.0).abs() < 0.01);
    assert!((error(1, 4) / error(1, 1) - 0.5).abs() < 0.01);
}
