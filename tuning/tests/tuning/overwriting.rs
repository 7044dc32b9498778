//! No command replaces its input, a file of another kind, or another run's work.

use std::fs;

use serde_json::Value;

use crate::support::Workplace;

const TRAIN: &str = "train a.games --width 32 --batch 64 --checkpoints 2";
const RUN: &str = "net --hours 1 --dir run --from-tables --games 1 --nodes 20 --width 32 --gate 0";

fn with_games() -> Workplace {
    let place = Workplace::new();
    place.run("selfplay tables -o a.games --games 6 --nodes 50 --seed 1");
    place
}

/// Checks that a command is refused and leaves the file `name` as it was.
fn spares(place: &Workplace, name: &str, arguments: &str, reason: &str) {
    let before = place.read(name);
    place.refuses(arguments, reason);
    assert!(place.read(name) == before, "{arguments}");
}

/// Runs `train` into a closed pipe, which ends it just before its first checkpoint.
fn die_early(place: &Workplace, arguments: &str) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(!place.command(arguments).stdout(writer).output().unwrap().status.success());
}

fn edit_history(place: &Workplace, edit: impl FnOnce(&mut Value)) {
    let mut history = serde_json::from_slice(&place.read("x.json")).unwrap();
    edit(&mut history);
    place.write("x.json", history.to_string());
}

#[test]
fn each_command_replaces_its_own_kind_of_file_and_no_other() {
    let place = with_games();
    place.write("notes", "32 bytes, as long as one record.");
    place.write("zeros", [0; 64]);
    let writers = [
        ("net", TRAIN),
        ("bullet", "export a.games"),
        ("orderer", "orderer six.games --epochs 1"),
        ("policy", "policy --games 3 --nodes 300 --epochs 1"),
        ("games", "selfplay tables --games 1 --nodes 20"),
        ("games", "duel tables tables --games 2 --nodes 20"),
    ];
    place.write("six.games", include_bytes!("../../../tests/release/files/six.games"));
    for (own, command) in writers.repeat(2) {
        place.run(&format!("{command} -o {own}"));
    }
    let others = ["notes", "zeros", "net.weights", "net.json", "net.svg"];
    for (own, command) in writers {
        for name in writers.map(|(name, _)| name).into_iter().chain(others) {
            if name != own {
                spares(&place, name, &format!("{command} -o {name}"), "is not ");
            }
        }
    }
    for name in ["x.weights", "x.json", "x.svg"] {
        place.write(name, r#"{"reports": "<svg >"}"#);
        spares(&place, name, &format!("{TRAIN} -o x"), &format!("cannot write {name}"));
        fs::remove_file(place.path(name)).unwrap();
    }
}

#[test]
fn no_command_replaces_its_input() {
    let place = with_games();
    place.run(&format!("{TRAIN} -o x"));
    place.write("empty.games", "");
    for (name, arguments) in [
        ("a.games", "export a.games -o a.games"),
        ("a.games", "train a.games -o ./a.games"),
        ("a.games", "orderer a.games -o a.games"),
        ("empty.games", "export a.games empty.games -o empty.games"),
    ] {
        spares(&place, name, arguments, "it is an input of this command");
    }
    spares(&place, "a.games", "export . -o a.games", "is not bulletformat");
}

#[test]
fn games_are_not_appended_to_an_archive_of_games() {
    let place = with_games();
    place.write("a.tar", [b"a.games".to_vec(), vec![0; 505], place.read("a.games")].concat());
    spares(&place, "a.tar", "selfplay tables -o a.tar --games 1", "not a Rookery game file");
}

#[test]
fn a_checkpoint_belongs_to_its_command() {
    let place = with_games();
    place.write("b.games", place.read("a.games"));
    place.run(&format!("{TRAIN} -o x"));
    for (other, difference) in [
        (TRAIN.replace("a.games", "b.games"), "the data was a.games"),
        (format!("{TRAIN} --lambda 0.5"), "--lambda was 0.95"),
        (format!("{TRAIN} --from y"), "--from was not given"),
    ] {
        spares(&place, "x", &format!("{other} -o x --resume"), difference);
    }

    // A run that is started by mistake, and stopped, costs an unfinished one nothing.
    edit_history(&place, |history| history["reports"].as_array_mut().unwrap().truncate(1));
    die_early(&place, &format!("{TRAIN} -o x --seed 2"));
    place.refuses(&format!("{TRAIN} -o x --seed 2 --resume"), "--seed was 1");
    let same = TRAIN.replace("a.games", "./a.games");
    assert!(place.run(&format!("{same} -o x --memory 8 --resume")).starts_with("100%"));
}

#[test]
fn a_finished_run_does_not_pass_for_a_later_one_that_died() {
    let place = with_games();
    let resume = format!("{TRAIN} -o x --resume");
    for names_its_command in [true, false] {
        place.run(&format!("{TRAIN} -o x"));
        if !names_its_command {
            edit_history(&place, |history| {
                history
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| key == "reports" || key == "version")
            });
        }
        spares(&place, "x.json", "train missing.games -o x", "cannot read missing.games");
        assert_eq!(place.run(&resume), "");
        die_early(&place, &format!("{TRAIN} -o x"));
        spares(&place, "x", &resume, "stopped before its first checkpoint");
    }
}

#[test]
fn a_run_that_has_lost_its_state_is_refused() {
    let place = Workplace::new();
    let run = format!("{RUN} --until 1");
    place.run(&run);
    fs::remove_file(place.path("run/state.json")).unwrap();
    for name in ["run/best.nnue", "run/00001.weights", "run/nets/00001.nnue"] {
        spares(&place, name, &run, "run has no state.json");
        fs::remove_file(place.path(name)).unwrap();
    }
    // Generation 0 alone is what a kill before the first state leaves.
    assert!(place.run(&run).starts_with("generation 1"));
}

#[test]
fn a_new_run_spares_the_files_that_its_folder_has() {
    let place = Workplace::new();
    fs::create_dir_all(place.path("run/nets")).unwrap();
    let run = format!("{RUN} --until 0");
    place.write("run/lock", "mine");
    for name in
        ["state.json", "best.nnue", "loss.svg", "scratch", "00000.weights", "nets/00000.nnue"]
    {
        let path = format!("run/{name}");
        place.write(&path, "mine");
        spares(&place, &path, &run, name);
        fs::remove_file(place.path(&path)).unwrap();
    }
    place.run(&run);
    assert_eq!(place.read("run/lock"), b"mine");
}

#[test]
fn training_in_place_keeps_what_it_started_from() {
    let place = Workplace::new();
    place.run("selfplay tables -o a.games --games 4 --nodes 50");
    place.run("train a.games -o x --width 32 --batch 64");
    for input in ["x", "x.weights"] {
        let before = place.read(input);
        place.run(&format!("train a.games --from ./{input} -o x --batch 16 --rate 0.01"));
        assert!(place.read(input) != before && place.read(&format!("{input}.previous")) == before);
    }
}
