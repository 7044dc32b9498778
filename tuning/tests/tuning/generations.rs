use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rookery::internals::eval::nnue::Network;
use rookery_tuning::trainer::model::Model;

use crate::support::Workplace;

const TINY_RUN: &str =
    "net --hours 1 --dir run --from-tables --seed 1 --ramp 0 --nodes 50 --window 2 --batch 256";

fn saved_state(place: &Workplace) -> serde_json::Value {
    serde_json::from_slice(&place.read("run/state.json")).unwrap()
}

fn core_hours(place: &Workplace, folder: &str) -> f64 {
    let cost = place.read(&format!("{folder}/best.cost"));
    serde_json::from_slice::<serde_json::Value>(&cost).unwrap()["core_hours"].as_f64().unwrap()
}

#[test]
fn a_tiny_run_survives_a_kill_widens_and_drops_old_games() {
    let place = Workplace::new();
    let mut endless = place.command(&format!("{TINY_RUN} --games 12 --width 32"));
    let mut child = endless.stdout(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stdout.take().unwrap()).lines();
    let first_line = log.next();
    let rival = place.command(&format!("{TINY_RUN} --until 0")).output();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_line.unwrap().unwrap().starts_with("generation 1: 12 games"));
    assert!(String::from_utf8(rival.unwrap().stderr).unwrap().contains("another run is using"));

    let finished = saved_state(&place)["generation"].as_u64().unwrap();
    let last = finished + 3;
    let log = place.run(&format!("{TINY_RUN} --games 12 --width 64 --until {last}"));
    assert!(log.starts_with(&format!("generation {}: ", finished + 1)), "{log}");
    assert_eq!(log.lines().count(), 3);
    assert_eq!(Network::load(place.path(format!("run/nets/{last:05}.nnue"))).unwrap().width(), 64);
    assert!(Network::load(place.path("run/best.nnue")).is_ok());
    let has_games =
        |generation: u64| place.path(format!("run/games/{generation:05}.games")).exists();
    assert!(has_games(last) && !has_games(last - 2));
}

#[test]
fn the_time_of_an_unfinished_generation_is_counted_after_a_kill() {
    let place = Workplace::new();
    place.run(&format!("{TINY_RUN} --games 2 --width 32 --until 0"));
    let core_seconds = || saved_state(&place)["core_seconds"].as_f64().unwrap();
    let before = core_seconds();
    let endless = format!("{TINY_RUN} --games 100000000 --threads 1");
    let mut child = place.command(&endless).spawn().unwrap();
    for _ in (0..600).take_while(|_| core_seconds() == before) {
        thread::sleep(Duration::from_millis(100));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(core_seconds() > before);
    let unfinished = saved_state(&place)["unfinished_core_seconds"].as_f64().unwrap();
    assert!((core_seconds() - before - unfinished).abs() < 1e-6);
}

#[test]
fn games_count_towards_a_nets_cost_only_once_it_has_learnt_from_them() {
    let place = Workplace::new();
    let run = format!("{TINY_RUN} --games 2 --width 32");
    place.run(&format!("{run} --until 0"));
    let mut state = saved_state(&place);
    state["core_seconds"] = 7200.0.into();
    state["unfinished_core_seconds"] = 3600.0.into();
    place.write("run/state.json", state.to_string());
    let hours_after = |generation: u32| {
        place.run(&format!("{run} --until {generation}"));
        core_hours(&place, "run").round()
    };
    assert_eq!([hours_after(0), hours_after(1)], [1.0, 2.0]);
}

#[test]
fn a_ruined_candidate_does_not_replace_the_best_net() {
    let place = Workplace::new();
    place.run(&format!("{TINY_RUN} --games 40 --width 32 --until 0"));
    let first = place.read("run/best.nnue");
    let log = place.run(&format!("{TINY_RUN} --games 40 --gate 1 --rate 1 --epochs 9 --until 1"));
    assert!(log.contains("rejected"), "{log}");
    assert!(place.read("run/best.nnue") == first);
}

#[test]
fn a_run_starts_from_a_net_alone_and_keeps_to_its_hours() {
    let place = Workplace::new();
    place.run(&format!("{TINY_RUN} --games 2 --width 32 --until 0"));
    place.run("net --hours 0 --dir next --from run/best.nnue");
    assert!(place.read("next/best.nnue") == place.read("run/best.nnue"));
    let log = place.run("net --hours 0.0002 --dir next --games 100000000 --nodes 50");
    assert_eq!(log, "");
}

#[test]
fn the_finishing_pass_learns_at_its_own_rate() {
    let place = Workplace::new();
    let changes_the_net = |rate: &str| {
        let run = TINY_RUN.replace("--dir run", &format!("--dir {rate}"));
        place.run(&format!("{run} --games 12 --width 32 --rate 0 --finish-rate {rate} --until 1"));
        place.read(&format!("{rate}/nets/00000.nnue"))
            != place.read(&format!("{rate}/nets/00001.nnue"))
    };
    assert!(changes_the_net("0.1") && !changes_the_net("0"));
}

#[test]
fn a_generation_keeps_the_outer_rates_share_of_what_both_passes_learn() {
    let place = Workplace::new();
    let weights = |folder: &str, flags: &str, generation: u32| {
        let run = TINY_RUN.replace("--dir run", &format!("--dir {folder}"));
        let recipe = "--games 12 --width 32 --gate 0 --rate 0.01 --finish-rate 0.1";
        place.run(&format!("{run} {recipe} --threads 1 {flags} --until {generation}"));
        let bytes = place.read(&format!("{folder}/{generation:05}.weights"));
        Model::from_bytes(&bytes).unwrap().parameters
    };
    let (start, whole) = (weights("whole", "", 0), weights("whole", "", 1));
    let quarter = weights("quarter", "--outer-rate 0.25", 1);
    let mut longest = 0f32;
    for ((start, whole), quarter) in start.iter().zip(whole.iter()).zip(quarter.iter()) {
        assert!((quarter - start - 0.25 * (whole - start)).abs() < 1e-6);
        longest = longest.max((whole - start).abs());
    }
    assert!(longest > 1e-3, "{longest}");
}

#[test]
fn a_generation_of_quick_games_alone_learns_without_a_finishing_pass() {
    let place = Workplace::new();
    let quick = "--quick 1 --quick-nodes 30 --study-nodes 300 --inner-depth 2";
    place.run(&format!("{TINY_RUN} --games 6 --width 32 --gate 0 {quick} --until 1"));
    assert!(place.read("run/nets/00001.nnue") != place.read("run/nets/00000.nnue"));
}

#[test]
fn the_finishing_pass_uses_the_steady_games_of_earlier_generations() {
    let place = Workplace::new();
    let run = format!("{TINY_RUN} --games 12 --width 32 --gate 0 --rate 0 --inner-depth 1");
    place.run(&format!("{run} --finish-rate 0 --until 1"));
    place.run(&format!("{run} --finish-rate 0.1 --quick 1 --study-nodes 100 --until 2"));
    assert!(place.read("run/nets/00002.nnue") != place.read("run/nets/00001.nnue"));
}

#[test]
fn a_nets_cost_carries_over_to_a_run_that_starts_from_it() {
    let place = Workplace::new();
    let start_run = |folder: &str, flags: &str| {
        place.run(&format!("net --hours 0 --dir {folder} {flags}"));
        core_hours(&place, folder)
    };
    let shipped = start_run("first", "");
    assert!(shipped >= 15.0);
    assert!((shipped..shipped + 0.1).contains(&start_run("second", "--from first/best.nnue")));
    place.run("net --hours 0 --dir wider --width 1024");
    place.write("first/best.nnue", place.read("wider/best.nnue"));
    assert!(start_run("third", "--from first/best.nnue") < 0.1, "the record is another net's");
}
