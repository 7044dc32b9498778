//! `rookery analyse`, and the readers behind it. Nothing here depends on an exact score.

mod games;
mod keeping;
mod options;
mod positions;
mod reading;
mod review;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const SUITE: &str = include_str!("files/suite.epd");
const GAMES: &str = include_str!("files/games.pgn");

struct Run {
    output: String,
    errors: String,
    succeeded: bool,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every JSON object.
    fn column(&self, field: &str) -> Value {
        self.objects().iter().map(|object| object[field].clone()).collect()
    }
}

fn start(arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_rookery"))
        .arg("analyse")
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn analyse(arguments: &str, input: &str) -> Run {
    let mut child = start(arguments);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    Run {
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
        succeeded: ended.status.success(),
    }
}

/// The annotated moves of the first game and all that follows, on one line.
fn movetext(input: &str) -> String {
    let run = analyse("- --depth 4", input);
    assert!(run.succeeded, "{}", run.errors);
    run.output.split_once("\n\n").unwrap().1.replace('\n', " ")
}
