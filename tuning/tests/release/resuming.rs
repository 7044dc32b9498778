//! A released run and a released checkpoint go on from where they were. At a rate of zero, the
//! weights that they go on from are also those that they write.

use std::fs;

use serde_json::Value;

use crate::weights::{assert_same_floats, assert_same_net};
use crate::workplace::Workplace;

#[test]
fn a_run_goes_on_with_its_state_weights_and_games() {
    let place = Workplace::new();
    let before = place.json("run/state.json");
    let [weights, games] =
        ["run/00001.weights", "run/games/00002.games"].map(|name| place.read(name));
    let log = place.run(
        "net --dir run --hours 1 --until 2 --games 2 --ramp 0 --gate 0 --rate 0 --finish-rate 0",
    );
    assert!(log.starts_with("generation 2: 2 games") && log.lines().count() == 1, "{log}");
    // The last test's two games fill this generation, so none is played.
    assert!(place.read("run/games/00002.games") == games);
    assert_same_floats(&weights, &place.read("run/00002.weights"));

    let after = place.json("run/state.json");
    assert_eq!(after["generation"], 2);
    assert_eq!(after["seed"], before["seed"]);
    assert!(after["core_seconds"].as_f64().unwrap() > before["core_seconds"].as_f64().unwrap());
    assert_same_report(&before["history"][0], &after["history"][0]);
    // The games of both generations were trained on.
    assert_eq!(after["history"][1]["samples"], 540);
}

#[test]
fn a_run_knows_its_best_net() {
    let place = Workplace::new();
    let best = place.read("run/best.nnue");
    fs::remove_file(place.path("run/best.nnue")).unwrap();
    assert_eq!(place.run("net --dir run --hours 1 --until 1"), "");
    assert_same_net(&best, &place.read("run/best.nnue"));
}

#[test]
fn a_checkpoint_goes_on_from_halfway() {
    let place = Workplace::new();
    let before = place.json("checkpoint/net.nnue.json");
    let weights = place.read("checkpoint/net.nnue.weights");
    place.run(
        "train six.games -o checkpoint/net.nnue --from run/best.nnue --epochs 400 \
         --checkpoints 4 --batch 256 --resume --rate 0",
    );
    assert_same_floats(&weights, &place.read("checkpoint/net.nnue.weights"));

    let after = place.json("checkpoint/net.nnue.json");
    let (before, after) = (&before["reports"], after["reports"].as_array().unwrap());
    let progress: Vec<_> = after.iter().map(|report| &report["progress"]).collect();
    assert_eq!(progress, [0.25, 0.5, 0.75, 1.0].map(Value::from).each_ref());
    assert_same_report(&before[0], &after[0]);
    assert_same_report(&before[1], &after[1]);
    // Each process counts its own samples, and each did half of the work.
    assert_eq!(after[3]["samples"], before[1]["samples"]);
}

/// Reading a number from JSON may change its last bit.
fn assert_same_report(released: &Value, kept: &Value) {
    for (key, value) in released.as_object().unwrap() {
        let change = kept[key].as_f64().unwrap() - value.as_f64().unwrap();
        assert!(change.abs() < 1e-12, "{key}: {kept} against {released}");
    }
}
