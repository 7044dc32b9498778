//! Saving analysis and resuming it in another process.

use std::fs;
use std::path::Path;

use rookery::internals::chess::Position;
use rookery::internals::tt::{Entry, TranspositionTable};

use crate::support::{Client, KIWIPETE, MIDDLEGAME};
use crate::table::entry_for;

fn client_for(path: &Path) -> Client {
    Client::with(&[("HashFile", path.to_str().unwrap())])
}

#[test]
fn saved_analysis_is_resumed_at_any_hash_size_and_after_a_new_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my analysis.hash");
    for fen in [MIDDLEGAME, KIWIPETE] {
        let mut first = client_for(&path);
        let cold = first.position(fen, "").go("depth 15").best().clone();
        assert_eq!(first.error_of("setoption name Save Hash"), None);
        for (size_before, size_after) in [("16", "16"), ("50", "50"), ("16", "11")] {
            let mut second = client_for(&path);
            assert_eq!(second.set("Hash", size_before), None);
            assert_eq!(second.error_of("setoption name Load Hash\nucinewgame\nucinewgame"), None);
            assert_eq!(second.set("Hash", size_after), None);
            let warm = second.position(fen, "").go("depth 15").best().clone();
            assert!(warm.nodes * 10 < cold.nodes, "{warm:?} against {cold:?}");
            assert_eq!((warm.depth, &warm.score, &warm.moves), (15, &cold.score, &cold.moves));
            // A shallower search cannot use the saved lines, so this shows that the table came too.
            let shallow =
                |client: &mut Client| client.position(fen, "").go("depth 11").best().nodes;
            assert!(shallow(&mut second) < shallow(&mut Client::new()));
            assert_eq!(second.go("depth 16").best().depth, 16);
        }
    }
}

#[test]
fn a_conclusion_answers_only_the_question_that_was_asked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut client = client_for(file.path());
    let mate_in_3 = |clock| format!("7k/8/8/4K3/8/8/8/R7 w - - {clock} 99");
    client.position(&mate_in_3(0), "").go("mate 3");
    assert_eq!(client.error_of("setoption name Save Hash\nsetoption name Load Hash"), None);
    assert_eq!(client.go("mate 3").best().nodes, 0);
    assert_eq!(client.go("depth 16 searchmoves a1a2").best_move, "a1a2");
    assert_eq!(client.position(&mate_in_3(96), "").go("depth 16").best().mate(), None);
    assert_eq!(client.set("MultiPV", "2"), None);
    assert_eq!(client.position(&mate_in_3(0), "").go("depth 16").lines.len(), 2);
}

#[test]
fn a_bad_file_is_refused_and_the_table_stays_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let table = TranspositionTable::new(1).unwrap();
    table.store(1, entry_for(1));
    table.store(2, entry_for(2));
    table.save(&path, b"notes").unwrap();
    let good = fs::read(&path).unwrap();
    table.store(3, entry_for(3));

    let cut = (0..good.len()).map(|length| good[..length].to_vec());
    let flipped =
        (0..good.len()).map(|at| [&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat());
    for bad in cut.chain(flipped) {
        fs::write(&path, bad).unwrap();
        assert!(table.load(&path, |_| Some(())).is_err());
        assert!((1..=3).all(|key| table.probe(key) == Some(entry_for(key))));
    }
    fs::write(&path, good).unwrap();
    let loaded = table.load(&path, |notes| Some(notes.to_vec())).unwrap();
    assert_eq!((loaded, table.probe(3)), ((2, b"notes".to_vec()), None));
}

#[test]
fn a_smaller_table_keeps_the_deepest_entries() {
    let (large, small) = (TranspositionTable::new(4).unwrap(), TranspositionTable::new(1).unwrap());
    // These keys share one cluster of the small table, and spread over four of the large one.
    let key = |depth: i32| (depth as u64) << 47 | 1;
    (0..8).for_each(|depth| large.store(key(depth), Entry { depth, ..entry_for(1) }));
    small.absorb(&large);
    assert_eq!(
        (0..8).filter(|&depth| small.probe(key(depth)).is_some()).collect::<Vec<_>>(),
        [4, 5, 6, 7]
    );
}

#[test]
fn a_version_1_file_still_loads() {
    // Saved after `go depth 3` from the start position.
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/version-1.hash");
    let (table, start) = (TranspositionTable::new(1).unwrap(), Position::start());
    table.load(&path, |_| Some(())).unwrap();
    assert!(
        table
            .probe(start.key())
            .and_then(|entry| entry.best_move)
            .is_some_and(|mv| start.is_legal(mv))
    );
    let mut client = client_for(&path);
    assert_eq!(client.error_of("setoption name Load Hash"), None);
    assert_eq!(client.go("depth 3").best().nodes, 0);
}

#[test]
fn failures_name_their_cause_and_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Client::new().error_of("setoption name Save Hash").unwrap().contains("HashFile"));
    for path in [folder.path().join("missing/table"), folder.path().to_owned()] {
        for button in ["Save", "Load"] {
            let error =
                client_for(&path).error_of(format!("setoption name {button} Hash")).unwrap();
            assert!(error.contains(path.to_str().unwrap()), "{error}");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
