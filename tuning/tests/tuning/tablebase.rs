use rookery::internals::chess::PieceKind;
use rookery::internals::score::Bound;

use crate::support::{Workplace, read_games};

const PLAY: &str = "selfplay tables --games 4 --nodes 50 --inner-depth 2 --seed 1 --threads 1";

fn with_tables(endings: &[&str]) -> Workplace {
    let workplace = Workplace::new();
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/engine/syzygy-tables");
    for ending in endings {
        let name = format!("{ending}.rtbw");
        workplace.write(&name, std::fs::read(format!("{tables}/{name}")).unwrap());
    }
    workplace
}

#[test]
fn labels_give_the_true_results_and_leave_the_games_alone() {
    let workplace = with_tables(&["KRvK", "KNvK"]);
    workplace.run(&format!("{PLAY} -o plain.games"));
    workplace.run(&format!("{PLAY} -o labelled.games --syzygy . --labels 15"));
    let mut games = read_games(&workplace.path("labelled.games"));
    let mut results = Vec::new();
    for game in &mut games {
        for label in game.inner_nodes.split_off(game.inner_nodes.len() - 15) {
            let pieces = label.board.piece_sets();
            let rook = pieces.by_kind[PieceKind::Rook.index()];
            let expected = match pieces.by_color.map(|side| (side & rook).any()) {
                [true, _] => (400, Bound::Lower),
                [_, true] => (-400, Bound::Upper),
                _ => (0, Bound::Exact),
            };
            assert_eq!((pieces.occupied().len(), (label.score, label.bound)), (3, expected));
            results.push(label.score);
        }
    }
    assert!([-400, 0, 400].iter().all(|score| results.contains(score)));
    assert!(games == read_games(&workplace.path("plain.games")));
}

#[test]
fn missing_or_damaged_tables_are_refused() {
    let workplace = with_tables(&[]);
    workplace.refuses(&format!("{PLAY} -o a.games --labels 3"), "--syzygy");
    workplace.refuses(&format!("{PLAY} -o a.games --syzygy ."), "there are no tables");
    workplace.refuses(&format!("{PLAY} -o a.games --syzygy nowhere"), "cannot read");
    workplace.write("KQvK.rtbw", "not a table");
    workplace.refuses(&format!("{PLAY} -o a.games --syzygy ."), "not a Syzygy table");
}
