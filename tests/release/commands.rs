//! The released commands, flags and UCI options.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::PROGRAM;
use crate::workplace::{Workplace, entries};

const OPTIONS: &str = include_str!("interface/uci-options.txt");

#[test]
fn every_command_line_succeeds() {
    let place = Workplace::new();
    for arguments in entries(include_str!("interface/rookery.txt")) {
        assert_ne!(place.run(arguments), "", "{arguments}");
    }
}

#[test]
fn searches_without_an_end_are_accepted() {
    let mut command = Command::new(PROGRAM);
    let engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let input = b"go infinite\nstop\ngo ponder depth 1\nponderhit\n";
    engine.stdin.as_ref().unwrap().write_all(input).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.matches("bestmove").count() == 2 && !output.contains("ERROR"), "{output}");
}

#[test]
fn every_option_keeps_its_type_default_and_range() {
    let handshake = Workplace::new().run("uci");
    for released in entries(OPTIONS) {
        let is_kept = handshake.lines().any(|line| covers(line, released));
        assert!(is_kept, "{released} is not in:\n{handshake}");
    }
}

#[test]
fn every_option_can_be_set() {
    let place = Workplace::new();
    for released in entries(OPTIONS) {
        let (name, kind) = released["option name ".len()..].split_once(" type ").unwrap();
        let (default, limits) = (values(kind, "default"), values(kind, "min"));
        let mut settings = [default, limits, values(kind, "var")].concat();
        settings.extend((kind == "button").then_some(""));
        for value in settings {
            let output = place.run(&format!(
                r#""setoption name HashFile value analysis.hash"
                "setoption name {name} value {value}" isready"#
            ));
            assert!(output.ends_with("readyok\n"), "{name} = {value}: {output}");
        }
    }
}

/// Whether a declaration is the released one, or has only a wider range or more choices.
fn covers(declaration: &str, released: &str) -> bool {
    fn head(line: &str) -> Option<&str> {
        line.split(" min ").next()?.split(" var ").next()
    }
    let number = |line, key| values(line, key).first().map(|text| text.parse::<i64>().unwrap());
    head(declaration) == head(released)
        && number(declaration, "min") <= number(released, "min")
        && number(declaration, "max") >= number(released, "max")
        && values(released, "var").iter().all(|name| values(declaration, "var").contains(name))
}

/// The word after each `key`.
fn values<'a>(line: &'a str, key: &str) -> Vec<&'a str> {
    let pairs = line.split(' ').zip(line.split(' ').skip(1));
    pairs.filter(|&(word, _)| word == key).map(|(_, value)| value).collect()
}
