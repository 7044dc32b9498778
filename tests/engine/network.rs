//! The net's kernels, its incremental updates and its file.

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use rookery::internals::chess::{Color, MoveKind, Position};
use rookery::internals::eval::nnue::{
    Accumulators, HANDCRAFTED_FEATURES, Kernel, Network, Perspective, Precision, QA, QB,
    SCORE_SCALE, Shape, Tensor, Weights,
};

use crate::handcrafted::features_of;
use crate::support::{Client, MIDDLEGAME, position, random_positions, random_start};

/// With all that version 4 adds, and hidden units that have no partner for a product.
const FULL: Shape =
    Shape { width: 160, buckets: 3, king_buckets: 8, handcrafted_units: 64, head: 16 };
const HEAD_ONE: i64 = 255 * 255 * 8;

fn random_weights(shape: Shape) -> Weights {
    let mut random = Rng::with_seed(shape.width as u64);
    let mut weights = Weights::zeros(shape, Precision::FINE);
    for (tensor, limit) in
        Tensor::ALL.into_iter().zip([1440, 200, 127, 30, 150, 99_999, 400_000, 99_999])
    {
        weights[tensor].fill_with(|| random.i32(-limit..=limit));
    }
    weights
}

/// As nets were before version 6.
fn coarse(mut weights: Weights) -> Weights {
    weights[Tensor::FeatureWeights].iter_mut().for_each(|weight| *weight /= 16);
    Weights { precision: Precision::COARSE, ..weights }
}

/// One side's clipped hidden units, from scratch.
fn reference_hidden(weights: &Weights, position: &Position, side: Color) -> Vec<i64> {
    let Shape { king_buckets, handcrafted_units, .. } = weights.shape;
    let perspective = Perspective::new(side, position.king(side), king_buckets);
    let mut hidden = weights[Tensor::FeatureBiases].to_vec();
    let mut handcrafted = vec![0; handcrafted_units];
    let is_fine = weights.precision == Precision::FINE;
    let round = |value: i32, by: i32| if is_fine { (value + by / 2).div_euclid(by) } else { value };
    let add = |sums: &mut [i32], tensor: Tensor, row: usize| {
        let row = &weights[tensor][row * sums.len()..];
        let step = if tensor == Tensor::FeatureWeights { 16 } else { 1 };
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += round(weight, step));
    };
    for placement in position.placements() {
        add(&mut hidden, Tensor::FeatureWeights, perspective.feature(placement));
    }
    for (owner, feature) in features_of(position) {
        add(&mut handcrafted, Tensor::HandcraftedWeights, 2 * feature + usize::from(owner != side));
    }
    for (unit, sum) in hidden.iter_mut().zip(handcrafted) {
        *unit += round(sum, 4);
    }
    hidden.into_iter().map(|unit| unit.clamp(0, QA).into()).collect()
}

fn dot(inputs: impl Iterator<Item = i64>, weights: &[i32]) -> i64 {
    inputs.zip(weights).map(|(input, &weight)| input * i64::from(weight)).sum()
}

/// The forward pass as the manual describes it, in wide integers.
fn reference_score(weights: &Weights, position: &Position) -> i32 {
    let Shape { width, buckets, head, .. } = weights.shape;
    let us = position.side_to_move();
    let bucket = (position.occupied().len() - 1) * buckets / 32;
    let hidden = [us, !us].map(|side| reference_hidden(weights, position, side));
    let squares = hidden.iter().flatten().map(|unit| unit * unit);
    let sum = dot(squares, &weights[Tensor::OutputWeights][2 * bucket * width..]);

    let runs = hidden.iter().flat_map(|side| side.chunks_exact(64));
    let products: Vec<_> =
        runs.flat_map(|run| (0..32).map(|i| run[i] * run[i + 32] / 64)).collect();
    let head_units = (0..head).map(|unit| {
        let sum =
            dot(products.iter().copied(), &weights[Tensor::HeadWeights][unit * products.len()..]);
        (sum + i64::from(weights[Tensor::HeadBiases][bucket * head + unit])).clamp(0, HEAD_ONE)
    });
    let head_sum = dot(head_units, &weights[Tensor::HeadOutputWeights][bucket * head..]);

    let output = sum / i64::from(QA)
        + head_sum / HEAD_ONE
        + i64::from(weights[Tensor::OutputBiases][bucket]);
    (output * i64::from(SCORE_SCALE) / i64::from(QA * QB)) as i32
}

#[test]
fn every_kernel_gives_exactly_the_reference_score() {
    let positions = random_positions(1, 3);
    let others = Shape { width: 128, king_buckets: 2, handcrafted_units: 128, head: 8, ..FULL };
    let head_without_inputs = Shape { head: 8, ..Shape::plain(32, 1) };
    let shapes = [Shape::plain(32, 1), Shape::plain(160, 8), FULL, others, head_without_inputs];
    for weights in shapes.map(random_weights).into_iter().chain([coarse(random_weights(FULL))]) {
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
    let plain = Kernel::available().map(|kernel| (kernel, Shape::plain(64, 4)));
    for (kernel, shape) in plain.chain([(Kernel::preferred(), FULL)]) {
        let network = Arc::new(Network::new(&random_weights(shape)).unwrap().with_kernel(kernel));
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
    for shape in [Shape::plain(64, 2), FULL] {
        let network = Arc::new(Network::new(&random_weights(shape)).unwrap());
        let [original, mirrored, swapped] = [
            "6k1/2p5/8/8/1N6/8/8/2KR4 w",
            "1k6/5p2/8/8/6N1/8/8/4RK2 w",
            "2kr4/8/8/1n6/8/8/2P5/6K1 b",
        ]
        .map(|fen| network.evaluate(&position(fen)));
        assert_eq!([mirrored, swapped], [original; 2]);
    }
}

#[test]
fn a_net_is_written_in_the_oldest_version_that_holds_it() {
    let plain = Shape::plain(64, 2);
    for (shape, features, version) in [
        (plain, 2154, 3),
        (FULL, 2154, 4),
        (plain, 2155, 5),
        (FULL, HANDCRAFTED_FEATURES, 5),
        (plain, 2154, 6),
    ] {
        let mut weights = random_weights(shape);
        if version < 6 {
            weights = coarse(weights);
        }
        weights[Tensor::HandcraftedWeights][features * 2 * shape.handcrafted_units..].fill(0);
        let bytes = Network::new(&weights).unwrap().to_bytes();
        assert_eq!(bytes[8], version);
        assert_eq!(Network::from_bytes(&bytes).unwrap().weights(), weights);
        assert!((0..40).all(|length| Network::from_bytes(&bytes[..length]).is_err()));
    }
}

#[test]
fn eval_file_loads_other_widths_and_refuses_bad_files_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let good = Network::new(&random_weights(Shape::plain(96, 3))).unwrap().to_bytes();
    assert_eq!(Network::from_bytes(&good).unwrap().weights(), random_weights(Shape::plain(96, 3)));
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
        ("newer", changed(8, 7), "version 7"),
        ("mislabelled", changed(8, 4), "length"),
        ("three king buckets", changed(20, 3), "not a supported shape"),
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
