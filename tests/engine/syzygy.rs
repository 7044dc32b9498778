//! Tablebases, from `syzygy-tables/` or from the folder that `ROOKERY_SYZYGY` names.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use rookery::internals::chess::{CastlingStyle, Outcome, Position};

use crate::support::{Client, Info};

pub const SHIPPED_TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/syzygy-tables");
const BISHOP_AND_KNIGHT: &str = "8/8/8/4k3/8/8/8/KBN5 w - -";
const PAWN_ENDING: &str = "8/8/4k3/8/8/4K3/4P3/8 w - -";

pub fn tables() -> PathBuf {
    let named = std::env::var_os("ROOKERY_SYZYGY").filter(|folder| !folder.is_empty());
    named.unwrap_or(SHIPPED_TABLES.into()).into()
}

pub fn client_for(path: &Path) -> Client {
    Client::with(&[("SyzygyPath", path.to_str().unwrap())])
}

pub fn copy_tables(to: &Path, wanted: impl Fn(&str) -> bool) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(tables()).unwrap().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.contains(".rtb") && wanted(name)) {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

pub fn is_won(line: &Info) -> bool {
    line.centipawns() > 10_000
}

/// A position with these men, in which White has a move and Black is not in check.
pub fn random_fen(men: &str, random: &mut Rng) -> String {
    loop {
        let mut board: Vec<char> = format!("{men:1<64}").chars().collect();
        random.shuffle(&mut board);
        let ranks = board.chunks(8).map(|rank| {
            let runs = rank.chunk_by(|&a, &b| a == '1' && b == '1');
            runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() })
                .collect()
        });
        let fen = format!("{} w", ranks.collect::<Vec<String>>().join("/"));
        if Position::from_fen(&fen).is_ok_and(|it| !it.in_check() && it.count_legal_moves() > 0) {
            return fen;
        }
    }
}

#[test]
fn hard_endings_are_won_in_time_even_at_depth_1() {
    for fen in
        [&format!("{BISHOP_AND_KNIGHT} 30 1"), "8/8/8/3rk3/8/8/8/KQ6 w - - 10 1", PAWN_ENDING]
    {
        let (mut client, mut moves) = (client_for(&tables()), String::new());
        while client.position(fen, &moves).game.outcome().is_none() {
            moves += &format!(" {}", client.go("depth 1").best_move);
        }
        assert!(matches!(client.game.outcome(), Some(Outcome::Checkmate { .. })), "{fen}{moves}");
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw_unless_the_rule_is_off() {
    let mut client = client_for(&tables());
    assert!(is_won(client.position(&format!("{BISHOP_AND_KNIGHT} 0 1"), "").go("depth 4").best()));
    assert_eq!(
        client.position(&format!("{BISHOP_AND_KNIGHT} 80 1"), "").go("depth 4").best().score,
        "cp 0"
    );
    assert_eq!(client.set("Syzygy50MoveRule", "false"), None);
    assert!(is_won(client.go("depth 4").best()));
}

#[test]
fn multipv_and_searchmoves_show_each_moves_true_result() {
    let mut client = client_for(&tables());
    assert_eq!(client.set("MultiPV", "20"), None);
    let lines = client.position("8/8/8/8/8/1k6/2R5/K7 w", "").go("depth 6").lines;
    assert_eq!(lines.len(), client.game.position().count_legal_moves());
    for line in &lines {
        // White wins exactly when the rook cannot be taken.
        let root = client.game.position();
        let after = root.play(root.parse_uci(&line.moves[0]).unwrap());
        assert_eq!(is_won(line), after.legal_moves().iter().all(|mv| !mv.is_capture()), "{line:?}");
        assert!(line.tablebase_hits > 0);
    }
    let drawing = client.game.position().parse_san("Rc3").unwrap().to_uci(CastlingStyle::Standard);
    assert_eq!(client.go(&format!("depth 6 searchmoves {drawing}")).best().score, "cp 0");
}

#[test]
fn a_mate_score_holds_for_the_moves_of_lower_rank() {
    // Taking the rook resets the count, which ranks it last, but every other move is mated at once.
    for (threads, lines) in [("1", "1"), ("1", "2"), ("3", "1")] {
        let mut client = client_for(&tables());
        assert_eq!(client.set("Threads", threads).or(client.set("MultiPV", lines)), None);
        let answer = client.position("8/4K3/8/7R/8/8/R7/1k6 b - - 60 81", "").go("depth 12");
        assert_eq!(answer.best_move, "b1a2");
        assert!(answer.best().centipawns() < -10_000 && answer.best().mate() != Some(-1));
    }
}

#[test]
fn short_mates_are_the_same_with_tables_and_without() {
    let (mut with_tables, mut without) = (client_for(&tables()), Client::new());
    let (mut random, mut mates) = (Rng::with_seed(3), 0);
    for men in ["KRRk", "Kkrr", "KQkr", "KRkq"].repeat(50) {
        let fen = format!("{} - - 70 90", random_fen(men, &mut random));
        let [given, plain] = [&mut with_tables, &mut without].map(|client| {
            let mate = client.position(&fen, "").go("mate 2 depth 6").best().mate();
            mate.filter(|moves| moves.abs() <= 2)
        });
        assert_eq!(given, plain, "{fen}");
        mates += usize::from(plain.is_some());
    }
    assert!(mates >= 10, "{mates}");
}

#[test]
fn the_tree_is_probed_up_to_the_limit() {
    let five_men = "8/8/8/3k4/8/8/p7/KBN5 w - - 0 1";
    let mut client = client_for(&tables());
    let answer = client.position(five_men, "").go("depth 8");
    assert!(is_won(answer.best()) && answer.best().tablebase_hits > 0);
    assert_eq!(client.set("SyzygyProbeLimit", "0"), None);
    assert_eq!(client.go("depth 8").best().tablebase_hits, 0);
}

#[test]
fn several_folders_with_only_wdl_tables_keep_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let (small, large) = (folder.path().join("three men"), folder.path().join("four men"));
    copy_tables(&small, |name| name.ends_with("w") && name.len() == 9);
    copy_tables(&large, |name| name.ends_with("w") && name.len() == 10);
    let separator = if cfg!(windows) { ';' } else { ':' };
    let path = format!("{}{separator}{}/{separator}", small.display(), large.display());
    let mut client = client_for(Path::new(&path));
    let chosen = client.position(PAWN_ENDING, "").go("depth 1").best_move;
    let mut judge = client_for(&tables());
    assert!(is_won(
        judge.position(PAWN_ENDING, "").go(&format!("depth 1 searchmoves {chosen}")).best()
    ));
    assert_eq!(client.position("8/8/8/3rk3/8/8/8/KR6 w", "").go("depth 3").best().score, "cp 0");
}

#[test]
fn a_corrupt_file_is_named_and_the_rest_are_used() {
    let good = fs::read(tables().join("KQvKR.rtbw")).unwrap();
    let garbled = [&good[..4], &vec![0xff; good.len() - 4]].concat();
    for bad in
        [Vec::new(), good[..1000].to_vec(), vec![0; good.len()], good[..80].to_vec(), garbled]
    {
        let folder = tempfile::tempdir().unwrap();
        copy_tables(folder.path(), |name| name.len() == 9);
        fs::write(folder.path().join("KQvKR.rtbw"), bad).unwrap();
        let mut client = Client::new();
        let mut output =
            client.ask(format!("setoption name SyzygyPath value {}", folder.path().display()));
        for _ in 0..2 {
            output.extend(client.position("8/8/8/3rk3/8/8/8/KQ6 w", "").go("depth 5").output);
        }
        output.retain(|line| line.starts_with("info string ERROR"));
        assert!(output.len() == 1 && output[0].contains("KQvKR.rtbw"), "{output:?}");
        assert!(is_won(client.position(PAWN_ENDING, "").go("depth 2").best()));
    }
}

#[test]
fn a_missing_folder_is_named() {
    assert!(Client::new().set("SyzygyPath", "no/such/folder").unwrap().contains("no/such/folder"));
}
