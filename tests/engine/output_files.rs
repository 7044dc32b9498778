//! What the engine writes never costs another file, and a failed write is an error, not the end.

use std::fs;
use std::path::Path;

use crate::support::Client;

fn save_to(path: &Path) -> Option<String> {
    Client::with(&[("HashFile", path.to_str().unwrap())]).error_of("setoption name Save Hash")
}

fn log_to(path: &Path) -> Option<String> {
    Client::new().set("Debug Log File", path.to_str().unwrap())
}

#[test]
fn a_file_of_another_kind_is_refused_and_one_of_the_same_kind_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let [hash, log, notes] = ["hash", "log", "notes"].map(|name| folder.path().join(name));
    fs::write(&notes, "12:00 lunch\n").unwrap();
    for _ in 0..2 {
        assert_eq!((save_to(&hash), log_to(&log)), (None, None));
    }
    let contents = || [&hash, &log, &notes].map(|path| fs::read(path).unwrap());
    let before = contents();
    for path in [&log, &notes] {
        assert!(save_to(path).unwrap().contains("not a Rookery hash file"));
    }
    for path in [&hash, &notes] {
        assert!(log_to(path).unwrap().contains("not a Rookery log"));
    }
    assert_eq!(contents(), before);
    assert_eq!(fs::read_to_string(log).unwrap().matches(" >> isready\n").count(), 2);
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    for write_to in [save_to, log_to] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        assert_eq!(write_to(&path), None);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let before = fs::read(&path).unwrap();
        assert!(write_to(&path).unwrap().contains("read-only"));
        assert!(path.metadata().unwrap().permissions().readonly());
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
#[cfg(unix)]
fn a_file_size_limit_gives_one_error_for_each_file_and_the_engine_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let hash = folder.path().join("hash");
    assert_eq!(save_to(&hash), None);
    let before = fs::read(&hash).unwrap();

    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec \"$0\"", env!("CARGO_BIN_EXE_rookery")]);
    let mut client = Client::spawn(shell.current_dir(&folder));
    client.go("nodes 5000");
    assert_eq!(client.set("HashFile", "hash"), None);
    assert!(client.error_of("setoption name Save Hash").unwrap().contains("too large"));
    assert_eq!(fs::read(&hash).unwrap(), before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    assert_eq!(client.set("Debug Log File", "log"), None);
    assert!(client.error_of("uci\nuci").unwrap().contains("Debug Log File"));
    assert_eq!(client.error_of("uci"), None);
    assert_eq!(client.go("depth 2").best().depth, 2);
}
