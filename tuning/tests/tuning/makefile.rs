//! `make net`, with the recipe that it ships.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use rookery_tuning::data::record::{GameRecord, LABEL_DEPTH};

use crate::support::{Workplace, read_games};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const ROOKS: &str = "3r2k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w - -";

/// The games of a first generation, cut short. The program under test stands in for make's build.
fn make_net(place: &Workplace) -> Vec<GameRecord> {
    fs::create_dir(place.path("release")).unwrap();
    symlink(env!("CARGO_BIN_EXE_rookery-tuning"), place.path("release/rookery-tuning")).unwrap();
    let output = Command::new("make")
        .current_dir(place.path("."))
        .env_remove("MAKEFLAGS")
        .args(["--file", &format!("{ROOT}/Makefile"), "net", "RELEASE=true", "TARGET_DIR=."])
        .arg("ARGS=--games 12 --until 1 --seed 1 --nodes 100 --study-nodes 1000")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(place.read(".runs/net/00001.weights").starts_with(b"RKFW"));
    read_games(&place.path(".runs/net/games/00001.games"))
}

#[test]
fn the_recipe_finishes_a_generation_without_public_data() {
    assert_eq!(make_net(&Workplace::new()).len(), 12);
}

#[test]
fn the_recipe_uses_the_public_data_in_its_default_folder() {
    let place = Workplace::new();
    fs::create_dir_all(place.path(".runs/data/openings")).unwrap();
    for book in ["balanced", "unbalanced", "endgames"] {
        place.write(&format!(".runs/data/openings/{book}.epd"), ROOKS);
    }
    symlink(format!("{ROOT}/tests/engine/syzygy-tables"), place.path(".runs/data/syzygy")).unwrap();
    let games = make_net(&place);
    assert!(games.iter().any(|game| game.start.occupied().len() <= 14));
    assert!(games.iter().flat_map(|game| &game.inner_nodes).any(|node| node.depth == LABEL_DEPTH));
}
