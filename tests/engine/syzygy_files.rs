//! How the table files are read: thousands of them, quickly, and whatever happens to them.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::support::Client;
use crate::syzygy::{client_for, copy_tables, is_won, random_fen, tables};

const QUEEN_AGAINST_ROOK: &str = "8/8/8/3rk3/8/8/8/KQ6 w";
const DRAW: u8 = 2;
const WIN: u8 = 4;
const IS_SINGLE_VALUE: u8 = 128;

fn errors(mut output: Vec<String>) -> Vec<String> {
    output.retain(|line| line.starts_with("info string ERROR"));
    output
}

/// Writes a WDL and a DTZ table in which every position has one value. The men are as in a FEN.
fn write_single_value_tables(folder: &Path, white: &str, black: &str, wdl: u8, dtz_flags: u8) {
    let mut men: Vec<char> = white.chars().chain(black.to_lowercase().chars()).collect();
    let all = men.clone();
    men.sort_by_key(|&man| {
        (!man.eq_ignore_ascii_case(&'p'), all.iter().filter(|&&each| each == man).count(), man)
    });
    let pawn_sides = [white, black].iter().filter(|side| side.contains('P')).count();
    let files = if pawn_sides > 0 { 4 } else { 1 };
    let mut header = vec![u8::from(white != black) | u8::from(pawn_sides > 0) << 1];
    for _ in 0..files {
        header.extend(&[0x00, 0x11][..pawn_sides.max(1)]);
        header.extend(men.iter().map(|&man| 0x11 * ".PNBRQK..pnbrqk".find(man).unwrap() as u8));
    }
    header.resize(header.len().next_multiple_of(2), 0);
    for (extension, magic, values) in [
        ("rtbw", [0x71, 0xe8, 0x23, 0x5d], [IS_SINGLE_VALUE, wdl]),
        ("rtbz", [0xd7, 0x66, 0x0c, 0xa5], [dtz_flags, 0]),
    ] {
        let mut bytes = [&magic[..], &header, &values.repeat(2 * files)].concat();
        bytes.resize(144, 0);
        fs::write(folder.join(format!("{white}v{black}.{extension}")), bytes).unwrap();
    }
}

/// Both sides' men in each table of up to seven.
#[cfg(unix)]
fn all_endings() -> Vec<(String, String)> {
    let mut sides = vec!["K".to_owned()];
    for letter in ["Q", "R", "B", "N", "P"] {
        let grown =
            |side: String| (0..=6 - side.len()).map(move |n| side.clone() + &letter.repeat(n));
        sides = sides.into_iter().flat_map(grown).collect();
    }
    let strength = |side: &str| (side.len(), side.chars().map(|man| "PNBRQK".find(man)).collect());
    let is_ending = |white: &str, black: &str| {
        let (own, other): ((_, Vec<_>), _) = (strength(white), strength(black));
        (3..=7).contains(&(white.len() + black.len())) && own >= other
    };
    let pairs = sides.iter().flat_map(|white| sides.iter().map(move |black| (white, black)));
    pairs
        .filter(|(white, black)| is_ending(white, black))
        .map(|(a, b)| (a.clone(), b.clone()))
        .collect()
}

#[test]
#[cfg(unix)]
fn all_seven_man_tables_are_usable_with_sixteen_descriptors() {
    let (folder, endings) = (tempfile::tempdir().unwrap(), all_endings());
    for (white, black) in &endings {
        write_single_value_tables(folder.path(), white, black, DRAW, IS_SINGLE_VALUE);
    }
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -n 16; exec \"$0\"", env!("CARGO_BIN_EXE_rookery")]);
    let mut client = Client::spawn(shell.current_dir(&folder));
    assert!(client.ask("setoption name SyzygyPath value .")[0].contains("Found 3022 "));
    let mut random = Rng::with_seed(1);
    for (white, black) in &endings {
        let fen = random_fen(&format!("{white}{}", black.to_lowercase()), &mut random);
        let answer = client.position(&fen, "").go("depth 1");
        assert!(answer.best().tablebase_hits > 0, "{fen}");
        assert_eq!(errors(answer.output), [""; 0]);
    }
    assert_eq!(client.set("HashFile", "hash"), None);
    assert_eq!(client.error_of("setoption name Save Hash"), None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_first_probe_reads_whole_pages_and_a_warm_one_reads_nothing() {
    let mut client = client_for(&tables());
    let mut reads_of_a_search = || {
        let statistics = format!("/proc/{}/io", client.process_id());
        let reads = || -> u32 {
            let text = fs::read_to_string(&statistics).unwrap();
            text.lines().find_map(|line| line.strip_prefix("syscr: ")).unwrap().parse().unwrap()
        };
        client.position(QUEEN_AGAINST_ROOK, "").ask("ucinewgame");
        let before = reads();
        assert!(is_won(client.go("depth 1").best()));
        reads() - before
    };
    let (first, warm) = (reads_of_a_search(), reads_of_a_search());
    // One read is that of the command.
    assert!(first > 1 && first < 300 && warm <= 1, "{first} reads, then {warm}");
}

#[test]
fn a_file_that_shrinks_or_vanishes_is_named_once_and_used_when_it_is_back() {
    let shrink = |path: &Path| fs::write(path, &fs::read(path).unwrap()[..20_048]).unwrap();
    let remove = |path: &Path| fs::remove_file(path).unwrap();
    for (spoil, is_open) in [(shrink as fn(&Path), true), (shrink, false), (remove, false)] {
        let folder = tempfile::tempdir().unwrap();
        copy_tables(folder.path(), |name| name.len() == 9 || name.starts_with("KQvKR"));
        let mut client = client_for(folder.path());
        if is_open {
            client.position(QUEEN_AGAINST_ROOK, "").go("depth 1");
        }
        spoil(&folder.path().join("KQvKR.rtbz"));
        let (mut random, mut output) = (Rng::with_seed(2), Vec::new());
        for _ in 0..20 {
            output
                .extend(client.position(&random_fen("KQkr", &mut random), "").go("depth 2").output);
        }
        let named = errors(output);
        assert!(named.len() == 1 && named[0].contains("KQvKR.rtbz"), "{named:?}");

        // Only distances show that this win comes too late.
        copy_tables(folder.path(), |name| name == "KQvKR.rtbz");
        let late = client.position(&format!("{QUEEN_AGAINST_ROOK} - - 80 1"), "").go("depth 2");
        assert_eq!(late.best().score, "cp 0");
    }
}

#[test]
fn a_table_that_stores_neither_side_to_move_is_named() {
    for (flags, complaints) in [(IS_SINGLE_VALUE, 0), (IS_SINGLE_VALUE | 1, 1)] {
        let folder = tempfile::tempdir().unwrap();
        write_single_value_tables(folder.path(), "KP", "KP", WIN, flags);
        let mut client = client_for(folder.path());
        let named = errors(client.position("k7/8/8/7p/7P/8/8/K7 w", "").go("depth 1").output);
        assert_eq!(named.iter().filter(|line| line.contains("KPvKP.rtbz")).count(), complaints);
    }
}
