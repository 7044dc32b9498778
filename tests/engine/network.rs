//! The net's kernels, its incremental updates and its file.

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use rookery::internals::chess::{Color, MoveKind, Position};
use rookery::internals::eval::nnue::{
    Accumulators, HANDCRAFTED_UNITS, Kernel, Network, Perspective, QA, QB, SCORE_SCALE, Shape,
    Tensor, Weights,
};

use crate::handcrafted::features_of;
use crate::support::{Client, MIDDLEGAME, position, random_positions, random_start};

fn random_weights(width: usize, buckets: usize) -> Weights {
    let (mut random, mut weights) =
        (Rng::with_seed(width as u64), Weights::zeros(Shape { width, buckets }));
    for (tensor, limit) in Tensor::ALL.into_iter().zip([90, 200, 127, 30, 99_999]) {
        weights[tensor].fill_with(|| random.i32(-limit..=limit));
    }
    weights
}

/// The forward pass as the format describes it, in wide integers.
fn reference_score(weights: &Weights, position: &Position) -> i32 {
    let (us, width) = (position.side_to_move(), weights.shape.width);
    let bucket = (position.occupied().len() - 1) * weights.shape.buckets / 32;
    let handcrafted = features_of(position);
    let mut sum = 0;
    for (half, side) in [us, !us].into_iter().enumerate() {
        let perspective = Perspective::new(side, position.king(side));
        for unit in 0..width {
            let input = |placement| {
                i64::from(
                    weights[Tensor::FeatureWeights][perspective.feature(placement) * width + unit],
                )
            };
            let handcrafted_input = |&(owner, feature): &(Color, usize)| {
                let row = 2 * feature + usize::from(owner != side);
                if unit < HANDCRAFTED_UNITS {
                    weights[Tensor::HandcraftedWeights][row * HANDCRAFTED_UNITS + unit].into()
                } else {
                    0
                }
            };
            let hidden = i64::from(weights[Tensor::FeatureBiases][unit])
                + position.placements().map(input).sum::<i64>()
                + handcrafted.iter().map(handcrafted_input).sum::<i64>();
            let weight = weights[Tensor::OutputWeights][(2 * bucket + half) * width + unit];
            sum += hidden.clamp(0, QA.into()).pow(2) * i64::from(weight);
        }
    }
    let output = sum / i64::from(QA) + i64::from(weights[Tensor::OutputBiases][bucket]);
    (output * i64::from(SCORE_SCALE) / i64::from(QA * QB)) as i32
}

#[test]
fn every_kernel_gives_exactly_the_reference_score() {
    let positions = random_positions(1, 3);
    for weights in [random_weights(32, 1), random_weights(160, 8)] {
        for kernel in Kernel::available() {
            let network = Arc::new(Network::new(&weights).unwrap().with_kernel(kernel));
            for position in &positions {
                assert_eq!(
                    network.evaluate(position),
                    reference_score(&weights, position),
                    "{kernel:?}"
                );
            }
        }
    }
}

#[test]
fn incremental_updates_equal_a_fresh_evaluation_up_and_down_random_lines() {
    for kernel in Kernel::available() {
        let network = Arc::new(Network::new(&random_weights(64, 4)).unwrap().with_kernel(kernel));
        let mut accumulators = Accumulators::new(network.clone(), &Position::start());
        let mut random = Rng::with_seed(2);
        let mut special_moves = [0; 3];
        for _ in 0..150 {
            let mut line = vec![random_start(&mut random)];
            accumulators.set_root(&line[0]);
            for _ in 0..300 {
                let at = line.last().unwrap();
                if random.u8(..3) == 0 {
                    assert_eq!(accumulators.evaluate(at), network.evaluate(at), "{}", at.to_fen());
                }
                if random.u8(..6) == 0 && !at.in_check() {
                    let passed = &at.play_null();
                    assert_eq!(accumulators.evaluate(passed), network.evaluate(passed));
                }
                let moves = at.legal_moves();
                let en_passant = moves.iter().copied().find(|mv| mv.is(MoveKind::EnPassant));
                match en_passant.or_else(|| random.choice(moves)) {
                    Some(mv) if line.len() == 1 || random.u8(..4) > 0 => {
                        let kinds = [
                            mv.is(MoveKind::Castle),
                            mv.is(MoveKind::EnPassant),
                            mv.promotion().is_some(),
                        ];
                        special_moves
                            .iter_mut()
                            .zip(kinds)
                            .for_each(|(count, is)| *count += usize::from(is));
                        accumulators.push(&at.dirty_pieces(mv), &at.play(mv));
                        line.push(at.play(mv));
                    }
                    _ => {
                        accumulators.pop();
                        line.pop();
                    }
                }
            }
        }
        assert!(special_moves.iter().all(|&count| count >= 5), "{special_moves:?}");
    }
}

#[test]
fn mirrored_and_colour_swapped_positions_score_alike() {
    let network = Arc::new(Network::new(&random_weights(64, 2)).unwrap());
    let [original, mirrored, swapped] =
        ["6k1/2p5/8/8/1N6/8/8/2KR4 w", "1k6/5p2/8/8/6N1/8/8/4RK2 w", "2kr4/8/8/1n6/8/8/2P5/6K1 b"]
            .map(|fen| network.evaluate(&position(fen)));
    assert_eq!([mirrored, swapped], [original; 2]);
}

#[test]
fn eval_file_loads_other_widths_and_refuses_bad_files_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let good = Network::new(&random_weights(96, 3)).unwrap().to_bytes();
    assert_eq!(Network::from_bytes(&good).unwrap().weights(), random_weights(96, 3));
    let changed = |index: usize, byte| [&good[..index], &[byte], &good[index + 1..]].concat();
    let mut client = Client::new();
    let embedded = client.position(MIDDLEGAME, "").ask("eval");
    let mut load = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        (client.set("EvalFile", path.to_str().unwrap()), client.ask("eval"))
    };
    let (error, loaded) = load("a  good net.nnue", &good);
    assert!(error.is_none() && loaded.iter().any(|line| line.contains("width 96")));
    for (name, bytes, cause) in [
        ("empty", Vec::new(), "not a Rookery net"),
        ("header", good[..10].to_vec(), "length"),
        ("cut", good[..good.len() - 1].to_vec(), "length"),
        ("newer", changed(8, 4), "version 4"),
        ("misshapen", changed(12, 97), "width 97"),
        ("damaged", changed(999, !good[999]), "checksum"),
    ] {
        let (error, eval) = load(name, &bytes);
        assert!(
            error.as_ref().is_some_and(|text| text.contains(name) && text.contains(cause)),
            "{error:?}"
        );
        assert_eq!(eval, loaded);
    }
    assert_eq!(client.set("EvalFile", "<empty>"), None);
    assert_eq!(client.ask("eval"), embedded);
}
