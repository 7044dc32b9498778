//! A released game file keeps every game, move, score and inner node.

use std::fs;

use crate::workplace::Workplace;

#[test]
fn its_games_are_all_counted() {
    let place = Workplace::new();
    fs::rename(place.path("six.games"), place.path("run/games/00002.games")).unwrap();
    let log = place.run("net --dir run --hours 1 --until 2 --games 6 --ramp 0 --gate 0");
    assert!(log.contains("6 games (3 drawn), 695 plies, 83 inner nodes"), "{log}");
}

#[test]
fn its_played_positions_are_exported_as_they_were() {
    let place = Workplace::new();
    place.run("export six.games -o again.bullet");
    assert!(place.read("again.bullet") == place.read("six.bullet"));
}

/// With these flags the losses depend on each inner node's board, score, bound and depth.
#[test]
fn it_gives_the_released_losses() {
    let place = Workplace::new();
    place.run(
        "train six.games -o copy --from run/best.nnue --rate 0 --checkpoints 1 \
         --lambda 0.9 --blend 0.5 --game-weight 2 --min-depth 1 --depth-weight 1",
    );
    let (released, again) = (place.json("six-losses.json"), place.json("copy.json"));
    for (key, value) in released["reports"][0].as_object().unwrap() {
        let ratio = again["reports"][0][key].as_f64().unwrap() / value.as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 1e-4, "{key}: {again} against {released}");
    }
}
