//! The option `NumaPolicy`, with real binding.

use std::fs;
use std::process::Command;

use crate::support::{Client, MIDDLEGAME, allowed_processors};

/// The affinity of each search thread, sorted.
fn affinities(client: &Client) -> Vec<Vec<usize>> {
    let tasks = format!("{}/task", client.process_id());
    let is_searcher = |task: &String| {
        fs::read_to_string(format!("/proc/{task}/comm")).is_ok_and(|name| name == "search\n")
    };
    let entries = fs::read_dir(format!("/proc/{tasks}")).unwrap().flatten();
    let threads = entries.map(|entry| format!("{tasks}/{}", entry.file_name().display()));
    let mut found: Vec<_> =
        threads.filter(is_searcher).map(|task| allowed_processors(&task)).collect();
    found.sort();
    found
}

#[test]
fn threads_are_bound_to_the_given_groups_and_released_again() {
    let all = allowed_processors("self");
    let [first, second, ..] = all[..] else { return eprintln!("skipped: it needs two processors") };
    let mut client = Client::with(&[("Threads", "3"), ("Hash", "3")]);
    let set_groups = format!("setoption name NumaPolicy value {first}:{second}");
    assert_eq!(
        client.ask(&set_groups),
        [format!("info string Threads bound: 2 to processors {first}; 1 to processors {second}")]
    );
    assert!(client.ask(&set_groups).is_empty());
    assert!(client.set("NumaPolicy", "0:0").unwrap().contains("twice"));
    assert_eq!(client.set("Threads", "4"), None);
    assert_eq!(client.position(MIDDLEGAME, "").go("depth 8").lines.len(), 1);
    assert_eq!(affinities(&client), [[first], [first], [second], [second]]);

    assert_eq!(client.set("NumaPolicy", "none"), None);
    client.go("depth 8");
    assert_eq!(affinities(&client), vec![all; 4]);
}

#[test]
fn binding_changes_no_repeatable_search_and_the_bound_threads_clear_the_whole_table() {
    let groups: Vec<String> = allowed_processors("self").iter().map(usize::to_string).collect();
    let search = |client: &mut Client| {
        client.send("ucinewgame");
        let line = client.position(MIDDLEGAME, "").go("depth 10").best().clone();
        (line.nodes, line.moves)
    };
    let mut client = Client::with(&[("Threads", "3"), ("Hash", "1"), ("Repeatable", "true")]);
    let unbound = search(&mut client);
    assert_eq!(client.set("NumaPolicy", &groups.join(":")), None);
    assert_eq!(search(&mut client), unbound);
}

#[test]
fn the_affinity_of_the_process_is_respected() {
    let only = allowed_processors("self")[0];
    let arguments = ["-c", &only.to_string(), env!("CARGO_BIN_EXE_rookery")];
    let mut client = Client::spawn(Command::new("taskset").args(arguments));
    assert_eq!(client.set("Threads", "2"), None);
    assert!(client.set("NumaPolicy", &(only + 1).to_string()).unwrap().contains("may use none"));
    assert_eq!(client.set("NumaPolicy", &format!("{only}:{}", only + 1)), None);
    client.go("depth 8");
    assert_eq!(affinities(&client), [[only], [only]]);
}
