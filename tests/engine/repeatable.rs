//! The option `Repeatable`: the same output whatever the threads' timing.

use std::process::Command;

use crate::support::{Client, KIWIPETE, MIDDLEGAME};
use crate::syzygy::SHIPPED_TABLES;

/// An engine that may use only its first `cores` cores, where the system can say so.
fn client_on(cores: usize, threads: &str) -> Client {
    let engine = env!("CARGO_BIN_EXE_rookery");
    let mut client = Client::spawn(&mut cfg_select! {
        target_os = "linux" => {{
            let allowed = crate::support::allowed_processors("self");
            let list: Vec<String> = allowed.iter().take(cores).map(usize::to_string).collect();
            let mut command = Command::new("taskset");
            command.args(["-c", &list.join(","), engine]);
            command
        }}
        _ => {{
            let _ = cores;
            Command::new(engine)
        }}
    });
    for (name, value) in [("Repeatable", "true"), ("Threads", threads), ("Hash", "1")] {
        assert_eq!(client.set(name, value), None);
    }
    client
}

/// Everything that a search prints, less the time and the speed.
fn transcript(client: &mut Client, fen: &str, limits: &str) -> Vec<String> {
    let untimed = |line: &String| {
        let words: Vec<&str> = line.split(' ').collect();
        let is_timed = |index: usize| index > 0 && ["time", "nps"].contains(&words[index - 1]);
        let kept = (0..words.len()).filter(|&index| !is_timed(index));
        kept.map(|index| words[index]).collect::<Vec<_>>().join(" ")
    };
    client.position(fen, "").go(limits).output.iter().map(untimed).collect()
}

fn field(line: &str, name: &str) -> Option<u64> {
    line.split(' ').skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[test]
fn a_search_that_overflows_the_table_prints_the_same_on_one_core_and_two() {
    for threads in ["2", "7"] {
        let [one, two] = [1, 2]
            .map(|cores| transcript(&mut client_on(cores, threads), MIDDLEGAME, "nodes 500000"));
        assert_eq!(one, two);
        let last = &one[one.len() - 2];
        assert!(one.len() > 2 && field(last, "hashfull") > Some(950), "{one:?}");
        assert_eq!(field(last, "nodes"), Some(500_000));
    }
}

#[test]
fn searches_in_a_row_repeat_with_every_limit_driver_and_tablebases() {
    let session = |client: &mut Client| {
        let mut output = Vec::new();
        client.send("ucinewgame");
        for (driver, lines) in [("PVS", "3"), ("MTDf", "2"), ("SSS", "1")] {
            assert_eq!(client.set("Driver", driver).or(client.set("MultiPV", lines)), None);
            for (fen, limits) in [
                (KIWIPETE, "nodes 1"),
                (KIWIPETE, "depth 5"),
                (KIWIPETE, "nodes 9001"),
                ("7k/8/8/4K3/8/8/8/R7 w - -", "mate 3"),
                ("8/8/3k4/3r4/8/2K1P3/3R4/8 w - -", "depth 11"),
                ("8/8/4k3/8/8/4K3/4P3/8 w - -", "depth 6"),
                ("6k1/5pp1/7p/2p5/3Q4/2p5/2P2PPP/6K1 w - - 99 200", "nodes 30"),
                ("7k/5Q2/6K1/8/8/8/8/8 b - -", "depth 3"),
            ] {
                output.extend(transcript(client, fen, limits));
            }
        }
        output
    };
    let [mut one, mut two] = [1, 2].map(|cores| client_on(cores, "5"));
    assert_eq!(
        one.set("SyzygyPath", SHIPPED_TABLES).or(two.set("SyzygyPath", SHIPPED_TABLES)),
        None
    );
    let first = session(&mut one);
    assert!(first.iter().any(|line| field(line, "tbhits") > Some(20)), "{first:?}");
    assert_eq!(first, session(&mut two));
    assert_eq!(first, session(&mut two));
}

#[test]
fn one_thread_searches_as_it_always_does() {
    let best = |mut client: Client| {
        let line = client.position(MIDDLEGAME, "").go("depth 9").best().clone();
        (line.nodes, line.moves)
    };
    assert_eq!(best(client_on(1, "1")), best(Client::with(&[("Hash", "1")])));
}

#[test]
fn stop_and_the_clocks_end_a_repeatable_search() {
    for threads in ["2", "33"] {
        let mut client = client_on(2, threads);
        client.position(MIDDLEGAME, "");
        for limits in [
            "infinite\nstop",
            "depth 200\nstop",
            "movetime 0",
            "depth 200 movetime 30",
            "wtime 300 btime 300",
            "ponder wtime 300 btime 300\nponderhit",
        ] {
            assert_eq!(client.go(limits).lines.len(), 1, "{limits}");
        }
        client.send("go depth 200");
        client.read_until("info depth");
        client.send("stop");
        assert!(client.answer().best().nodes > 100_000);
    }
}
