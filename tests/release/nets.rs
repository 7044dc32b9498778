//! A net of each version scores as it did in the engine of its day.

use crate::hash_format::HashFile;
use crate::workplace::Workplace;

#[test]
fn every_version_gives_its_released_scores() {
    let place = Workplace::new();
    for line in include_str!("files/scores.txt").lines() {
        let (net, rest) = line.split_once(' ').unwrap();
        let (score, fen) = rest.split_once(' ').unwrap();
        assert_eq!(static_eval(&place, net, fen).to_string(), score, "{net} on {fen}");
    }
}

/// `eval` prints centipawns, whose scale is refitted to each net. A hash file has the raw score.
fn static_eval(place: &Workplace, net: &str, fen: &str) -> i16 {
    let output = place.run(&format!(
        r#""setoption name EvalFile value {net}" "position fen {fen}" d "go depth 1"
        "setoption name HashFile value root.hash" "setoption name Save Hash""#
    ));
    let key = output.lines().find_map(|line| line.strip_prefix("Key: ")).unwrap();
    let key = u64::from_str_radix(key, 16).unwrap();
    let entries = HashFile::parse(&place.read("root.hash")).entries;
    entries.iter().find(|entry| entry.key == key).expect("the root is stored").static_eval
}
