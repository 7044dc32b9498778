use rookery::internals::eval::nnue::Network;
use rookery::internals::search::policy::POLICY;

use crate::support::Workplace;

#[test]
fn every_subcommand_has_help_and_a_version() {
    let place = Workplace::new();
    for name in ["", "net", "selfplay", "train", "duel", "loss", "import", "export", "prior"] {
        assert!(place.run(&format!("{name} --help")).contains("Usage:"));
        assert!(place.run(&format!("{name} --version")).contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn play_train_widen_duel_and_export() {
    let place = Workplace::new();
    assert!(place.run("selfplay tables -o a.games --games 8 --nodes 100").starts_with("8 games"));
    place.run("train a.games -o a.nnue --width 32 --batch 64");
    place.run("train a.games -o b.nnue --from a.nnue --width 64 --buckets 2");
    let weights = Network::load(place.path("b.nnue")).unwrap().weights();
    assert_eq!((weights.shape.width, weights.shape.buckets), (64, 2));
    assert!(String::from_utf8(place.read("a.nnue.svg")).unwrap().contains("<polyline"));
    assert!(place.run("duel b.nnue a.nnue --games 3 --nodes 50").contains("Elo in 4 games"));
    let exported = place.run("export a.games -o a.bullet");
    assert_eq!(exported, format!("{} positions\n", place.read("a.bullet").len() / 32));
    place.refuses("train a.games -o c.nnue --from b.nnue --width 32", "cannot be narrowed");
}

#[test]
fn loss_ranks_nets_on_unseen_games() {
    let place = Workplace::new();
    place.run("selfplay tables -o seen.games --games 30 --nodes 100 --inner-depth 1 --seed 1");
    place.run("selfplay tables -o unseen.games --games 12 --nodes 100 --inner-depth 1 --seed 2");
    place.run("train seen.games -o blind.nnue --width 32 --rate 0 --epochs 0.01");
    place.run("train seen.games -o a.nnue --width 32 --batch 256 --rate 0.003");
    let report = place.run("loss blind.nnue a.nnue --on unseen.games");
    let lines: Vec<_> = report.lines().collect();
    let heading = lines.iter().position(|line| line.contains("inner nodes with 13 to 32 men"));
    let [blind, trained] = [1, 2].map(|offset| lines[heading.unwrap() + offset]);
    assert!(blind.contains("+0.00% ±0.00") && blind.ends_with("blind.nnue"), "{report}");
    assert!(trained.contains(" -") && trained.ends_with(" a.nnue"), "{report}");

    place.write("empty.games", "");
    place.refuses("loss a.nnue --on empty.games", "no positions");
}

#[test]
fn a_policy_fits_the_engine_and_depends_on_the_seed_but_not_on_the_threads() {
    let place = Workplace::new();
    let train = |flags: &str| {
        let report = place.run(&format!("prior -o a.bin --games 3 --nodes 300 {flags}"));
        assert!(report.contains("trained weights: loss") && !report.contains("NaN"), "{report}");
        place.read("a.bin")
    };
    let weights = train("--threads 1");
    let embedded = POLICY.to_bytes();
    assert_eq!((weights.len(), &weights[..16]), (embedded.len(), &embedded[..16]));
    assert!(weights == train("--threads 2"));
    assert!(weights != train("--seed 2"));
}

#[test]
fn training_resumes_from_its_last_checkpoint() {
    let place = Workplace::new();
    place.run("selfplay tables -o a.games --games 4 --nodes 100 --seed 1");
    let train = "train a.games -o a.nnue --width 32 --batch 64 --epochs 4 --checkpoints 4";
    place.refuses(&format!("{train} --resume"), "a.nnue has no checkpoint");
    assert!(place.run(train).starts_with(" 25%"));

    let mut history: serde_json::Value =
        serde_json::from_slice(&place.read("a.nnue.json")).unwrap();
    history["reports"].as_array_mut().unwrap().truncate(2);
    place.write("a.nnue.json", history.to_string());
    assert!(place.run(&format!("{train} --resume")).starts_with(" 75%"));
}

#[test]
fn bad_input_is_refused_by_name() {
    let place = Workplace::new();
    place.write("notes.txt", "not chess");
    place.write("empty.games", "");
    for (arguments, reason) in [
        ("train missing.games -o a.nnue", "cannot read missing.games"),
        ("train notes.txt -o a.nnue", "notes.txt is not a Rookery game file"),
        ("train empty.games -o a.nnue", "no positions"),
        ("train empty.games -o a.nnue --from notes.txt", "cannot load notes.txt"),
        ("train empty.games -o a.nnue --width 100", "multiple of 32"),
        ("train empty.games -o a.nnue --rate NaN", "expected a number"),
        ("selfplay tables -o notes.txt", "notes.txt is not a Rookery game file"),
        ("selfplay tables -o missing/a.games", "cannot write missing/a.games"),
        ("duel notes.txt tables", "notes.txt"),
        ("loss notes.txt --on empty.games", "cannot load notes.txt"),
        ("export empty.games -o a.bullet", "no played positions"),
        ("net --hours 1 --dir notes.txt", "cannot write to notes.txt"),
    ] {
        place.refuses(arguments, reason);
    }
    assert_eq!(place.read("notes.txt"), b"not chess");
    assert_eq!(std::fs::read_dir(place.path("")).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_is_an_error_and_not_a_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let place = Workplace::new();
    let output = place.command("duel tables tables --games 2").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}
