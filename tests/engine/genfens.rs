//! The arguments of `genfens`, to which OpenBench appends whatever its user typed.

use std::fs;

use crate::support::{Client, MIDDLEGAME};

#[test]
fn an_extra_argument_is_refused_by_name_and_a_path_may_have_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my own book.epd");
    fs::write(&book, MIDDLEGAME).unwrap();
    let mut client = Client::new();
    let books = ["book None", "book None chess960", &format!("book {}", book.display()), ""];
    for book in books {
        let command = format!("genfens 1 seed 1 {book}");
        assert!(client.ask(&command)[0].starts_with("info string genfens "), "{command}");
        let refusal = client.ask(format!("{command} plies 6"));
        assert!(refusal.len() == 1 && refusal[0].contains("understand \"plies 6\""), "{refusal:?}");
    }
}
