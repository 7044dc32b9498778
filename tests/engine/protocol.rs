//! The order and the timing of answers, and the command line.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use rookery::internals::eval::nnue::Kernel;

use crate::support::{Client, KIWIPETE, MIDDLEGAME};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rookery")).args(arguments).output().unwrap()
}

fn printed(arguments: &[&str]) -> Vec<String> {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn every_node_limit_gives_a_scored_line() {
    for threads in ["1", "4"] {
        let mut client = Client::with(&[("Threads", threads)]);
        client.position(MIDDLEGAME, "");
        for nodes in 1..=2000 {
            let searched = client.go(&format!("nodes {nodes}")).best().nodes;
            assert!(threads != "1" || nodes < 500 || searched == nodes, "{searched} for {nodes}");
        }
    }
}

#[test]
fn odd_clocks_get_a_searched_move() {
    let mut client = Client::new();
    client.position(MIDDLEGAME, "");
    for (limits, min_depth) in [
        ("wtime 165661 btime -170671 winc 2000 binc 2000 depth 9", 9),
        ("wtime 32 btime 32 movestogo 1", 1),
        ("wtime 1 btime 1 winc 2000 binc 2000", 1),
        ("wtime -5 btime 0 movestogo 0", 1),
        ("btime 100", 1),
        ("movetime 0", 1),
        ("depth 4 wtime 99999999999999999999999 winc 9223372036854775807", 4),
    ] {
        assert!(client.go(limits).best().depth >= min_depth, "{limits}");
    }
}

#[test]
fn a_ponder_hit_in_the_same_write_is_never_lost() {
    let mut client = Client::with(&[("Move Overhead", "190")]);
    client.position(MIDDLEGAME, "");
    for _ in 0..1000 {
        assert_eq!(client.go("ponder wtime 200 btime 200\nponderhit").lines.len(), 1);
    }
}

#[test]
fn commands_behind_a_search_wait_their_turn_and_keep_their_stops() {
    let mut client = Client::with(&[("Threads", "2")]);
    let turn = |moves| format!("position startpos moves {moves}\ngo infinite\nstop\n");
    client.send(
        [turn(""), turn("e2e4"), "setoption name MultiPV value 2\n".to_owned(), turn("")].concat(),
    );
    for (moves, lines) in [("", 1), ("e2e4", 1), ("", 2)] {
        client.game =
            crate::support::game("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", moves);
        assert_eq!(client.answer().lines.len(), lines);
    }
    assert!(client.ask("").is_empty());
}

#[test]
fn a_finished_search_holds_its_answer_until_it_is_released() {
    for (limits, release) in [("infinite depth 2", "stop"), ("ponder depth 2", "ponderhit")] {
        let mut client = Client::new();
        client.send(format!("go {limits}\nucinewgame"));
        client.read_until("info depth 2");
        assert!(client.ask("").iter().all(|line| !line.starts_with("bestmove")));
        client.send(release);
        assert_eq!(client.answer().best().depth, 2);
    }
}

#[test]
fn closing_the_input_finishes_limited_searches_and_stops_the_others() {
    let mut client = Client::new();
    client.send("go depth 12\ngo infinite\ngo ponder movetime 9999999\ngo");
    client.close_input();
    assert_eq!(client.answer().best().depth, 12);
    let rest = client.wait_for_exit();
    assert_eq!(rest.iter().filter(|line| line.starts_with("bestmove")).count(), 3);
}

#[test]
fn closing_the_output_ends_the_process_cleanly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(process.stdout.take());
    let mut input = process.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    assert!(process.wait().unwrap().success());
}

#[test]
fn closing_the_output_ends_a_finished_search_that_waits() {
    for go in ["go infinite depth 2", "go ponder depth 2"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = process.stdin.take().unwrap();
        writeln!(input, "{go}").unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        assert!(output.lines().any(|line| line.unwrap().starts_with("info depth 2 ")));
        assert!(process.wait().unwrap().success());
    }
}

#[test]
fn a_long_iteration_keeps_its_counters_alive_in_lines_without_a_score() {
    // Every iteration of so many lines takes longer than the last, and soon more than a second.
    let mut client = Client::with(&[("MultiPV", "40")]);
    client.position(KIWIPETE, "").send("go infinite");
    let lines = client.read_until("info nodes ");
    let words: Vec<&str> = lines.last().unwrap().split(' ').collect();
    let ["info", "nodes", nodes, "nps", _, "hashfull", _, "tbhits", "0", "time", _] = words[..]
    else {
        panic!("{words:?}")
    };
    client.send("stop");
    assert!((1..=client.answer().best().nodes).contains(&nodes.parse().unwrap()));
}

#[test]
fn a_backlog_larger_than_the_queue_is_answered_in_full() {
    let mut client = Client::new();
    let padded = format!("ucinewgame{}.\ngo depth 1\n", " ".repeat(1_000_000));
    client.send(format!("go infinite\n{}stop", padded.repeat(40)));
    let first = client.answer().output;
    assert!(first.iter().any(|line| line.contains("ERROR too many commands")), "{first:?}");
    for _ in 0..40 {
        assert_eq!(client.answer().best().depth, 1);
    }
    assert!(client.ask("").is_empty());
}

#[test]
fn perft_can_be_stopped_but_a_piped_quit_waits_for_it() {
    let mut client = Client::new();
    assert!(client.ask("go perft 20\nstop").is_empty());
    client.send("go perft 4\nquit");
    assert_eq!(client.wait_for_exit().last().unwrap(), "Nodes searched: 197281");
}

#[test]
fn a_flood_of_shallow_lines_is_held_back() {
    let answer = Client::new().position("7k/8/6K1/8/8/8/8/R7 w", "").go("depth 200");
    assert!(answer.output.len() < 50, "{} lines", answer.output.len());
}

#[test]
fn the_log_has_both_directions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my log.txt");
    Client::with(&[("Debug Log File", path.to_str().unwrap())]).ask("");
    let log = fs::read_to_string(path).unwrap();
    assert!(log.contains(" >> isready\n") && log.contains(" << readyok\n"), "{log}");
}

fn printed_with(variable: &str, value: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
    String::from_utf8(command.args(arguments).env(variable, value).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn ordinary_pages_can_be_forced() {
    let report = printed_with("ROOKERY_PAGES", "ordinary", &["memory"]);
    assert_eq!(report, "info string Hash 16 MB in ordinary pages, 0% huge\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_share_of_huge_pages_is_the_one_that_the_kernel_reports() {
    let mut client = Client::with(&[("Hash", "256")]);
    let report = client.ask("memory").concat();
    let percent: u64 =
        report.rsplit(", ").next().unwrap().trim_end_matches("% huge").parse().unwrap();
    let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", client.process_id())).unwrap();
    let huge = totals
        .lines()
        .filter(|line| line.starts_with("AnonHuge") || line.starts_with("Private_Hugetlb"));
    let kilobytes: u64 =
        huge.map(|line| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()).sum();
    // The histories, and whatever else is in huge pages, are small beside the TT.
    assert!(percent.abs_diff(100 * kilobytes / (256 << 10)) <= 10, "{report}: {totals}");
}

#[test]
fn every_kernel_can_be_chosen_and_counts_the_same_nodes() {
    let nodes = |name: &str| {
        assert!(
            printed_with("ROOKERY_KERNEL", name, &["eval"]).contains(&format!("{name} kernel"))
        );
        let text = printed_with("ROOKERY_KERNEL", name, &["bench", "--depth", "6"]);
        let [nodes, "nodes", _, "nps"] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        nodes.parse::<u64>().unwrap()
    };
    let portable = nodes("portable");
    for kernel in Kernel::available().skip(1) {
        assert_eq!(nodes(kernel.name()), portable, "{kernel:?}");
    }
}

#[test]
fn bench_takes_stockfishs_arguments() {
    let nodes = |arguments: &[&str]| -> u64 {
        let last = printed(arguments).pop().unwrap();
        last.split_once(" nodes ").unwrap().0.parse().unwrap()
    };
    let by_flags = nodes(&["bench", "--hash", "2", "--depth", "3"]);
    assert_eq!(nodes(&["bench", "2", "1", "3"]), by_flags);
    assert_eq!(nodes(&["bench 2 1 3 default depth"]), by_flags);
    assert!(nodes(&["bench 2 2 1"]) < by_flags);
    assert_eq!(nodes(&["bench 2 1 3000 current nodes"]), 3000);
    assert!(nodes(&["bench 2 1 1 current movetime"]) > 0);
    assert_eq!(nodes(&[&format!("position fen {KIWIPETE}"), "bench 1 1 2 current perft"]), 2039);
    assert!(printed(&["bench 1 1 1 current eval"]).concat().contains("Final evaluation"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions.epd");
    fs::write(&path, format!("{KIWIPETE}\n{KIWIPETE}\n")).unwrap();
    assert_eq!(nodes(&["bench", "1", "1", "1", path.to_str().unwrap(), "perft"]), 2 * 48);
    assert!(Client::new().ask("bench 1 1 99\nstop").is_empty());
}

#[test]
fn arguments_run_as_commands_each_to_its_end() {
    let lines = printed(&["position startpos moves e2e4", "go depth 9", "go perft 1", "quit"]);
    assert!(lines.iter().any(|line| line.starts_with("info depth 9 ")));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 20");
}

#[test]
fn genfens_follows_its_seed() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| printed(&[&format!("genfens 5 seed {seed} book None"), "quit"]));
    assert!(first.len() == 5 && first == again && first != other);
    assert!(
        first
            .iter()
            .all(|line| line.starts_with("info string genfens ") && line.split(' ').count() == 9)
    );
}

#[test]
fn a_failed_command_says_why_and_exits_non_zero() {
    for (arguments, cause) in [
        (&["frobnicate"][..], "frobnicate"),
        (&["position fen 8/8", "quit"], "bad FEN"),
        (&["perft", "--fen", "8/8 w", "--depth", "1"], "2 ranks"),
        (&["bench", "--threads", "0"], "--threads"),
        (&["bench", "16", "0"], "thread count"),
        (&["bench", "16", "--depth", "1"], "cannot be used with"),
        (&["bench much"], "hash size"),
        (&["bench 16 1 5 default quickly"], "quickly"),
        (&["bench 16 1 5 missing.epd"], "missing.epd"),
        (&["position fen 8/8", "bench 16 1 5 current"], "refused"),
        (&["bench", "--hash", "33554432"], "--hash"),
    ] {
        let output = run(arguments);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_beyond_the_address_space_are_refused_and_the_engine_plays_on() {
    for kilobytes in (700_000..730_000).step_by(2_500) {
        let script = format!(
            "ulimit -v {kilobytes}; exec \"$0\" 'setoption name Threads value 200' 'go depth 5'"
        );
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_rookery")])
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            text.contains("ERROR cannot set Threads") && text.contains("bestmove"),
            "{output:?}"
        );
    }
}
