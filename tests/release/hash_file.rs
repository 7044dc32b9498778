//! A released hash file keeps its entries and its saved lines.

use crate::hash_format::HashFile;
use crate::workplace::Workplace;

const LOAD: &str = r#""setoption name HashFile value analysis.hash" "setoption name Load Hash""#;

#[test]
fn saving_it_again_loses_nothing() {
    let place = Workplace::new();
    place.run(&format!(
        r#"{LOAD} "setoption name HashFile value again.hash" "setoption name Save Hash""#
    ));
    let [released, again] =
        ["analysis.hash", "again.hash"].map(|name| HashFile::parse(&place.read(name)));
    assert_eq!(again.entries.len(), 1646);
    assert_eq!(again.entries, released.entries);
    assert_eq!(again.saved_lines, released.saved_lines);
}

#[test]
fn its_searches_are_answered_from_the_saved_lines() {
    let searches: String = include_str!("files/analysis.uci")
        .lines()
        .map(|command| format!(r#" "{command}""#))
        .collect();
    let output = Workplace::new().run(&format!("{LOAD}{searches}"));
    assert_eq!(variations(&output), variations(include_str!("files/analysis.txt")));
}

/// Centipawns are left out, since their scale is refitted to each net.
fn variations(output: &str) -> Vec<([Option<&str>; 5], &str)> {
    let lines = output.lines().filter_map(|line| line.split_once(" pv "));
    lines
        .map(|(fields, moves)| {
            let value = |name| fields.split(' ').skip_while(|&word| word != name).nth(1);
            (["depth", "seldepth", "multipv", "mate", "nodes"].map(value), moves)
        })
        .collect()
}
