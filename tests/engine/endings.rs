//! Endings that the net or the pruning would misjudge, without tablebases.

use rookery::internals::chess::{Game, Outcome};
use rookery::internals::eval::Evaluation;
use rookery::internals::search::{Limits, SingleThreadSearch, Unobserved};

use crate::support::{Client, position};

fn centipawns(fen: &str, nodes: u64) -> i32 {
    Client::new().position(fen, "").go(&format!("nodes {nodes}")).best().centipawns()
}

#[test]
fn the_wrong_bishop_draws_and_the_right_one_wins() {
    for (wrong, right) in [
        ("7k/8/7P/6KP/8/8/4B3/8 w", "7k/8/7P/6KP/8/8/3B4/8 w"),
        ("8/8/2b5/8/pk6/8/8/1K6 b", "8/8/3b4/8/pk6/8/8/1K6 b"),
    ] {
        let scores = [wrong, right].map(|fen| centipawns(fen, 100_000));
        assert!(scores[0] == 0 && scores[1] > 100, "{wrong}: {scores:?}");
    }
}

#[test]
fn two_minor_pieces_win_unless_both_are_knights() {
    let [bishop_and_knight, bishops, knights] = ["KBN5", "KBB5", "KNN5"]
        .map(|rank| centipawns(&format!("8/8/8/4k3/8/8/8/{rank} w"), 20_000));
    assert!(bishop_and_knight > 100 && bishops > 100 && knights == 0);
}

#[test]
fn bishop_and_knight_mate_with_either_bishop() {
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "kbn5/8/8/8/4K3/8/8/8 b"] {
        let mut search = SingleThreadSearch::new(Evaluation::embedded().unwrap(), 16).unwrap();
        let mut game = Game::new(position(fen));
        while game.outcome().is_none() {
            game.play(search.search(&game, &limits, &mut Unobserved).unwrap().first_move());
        }
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{fen}");
    }
}

#[test]
fn a_desperado_rook_draws() {
    for fen in ["k2K4/P5R1/8/4r3/8/6P1/8/8 b", "8/8/1p6/8/3R4/8/1r5p/4k2K w"] {
        assert_eq!(centipawns(fen, 1_000_000), 0, "{fen}");
    }
    // A pawn that can move spoils the stalemate.
    assert!(centipawns("k2K4/P5R1/7p/4r3/8/6P1/7Q/8 b", 200_000) < -100);
}

#[test]
fn null_move_pruning_does_not_hide_a_zugzwang() {
    let answer = Client::new().position("8/p7/1p6/p7/kq1Q4/8/K7/8 w", "").go("nodes 500000");
    assert!(answer.best_move == "d4d3" && answer.best().centipawns() > 100);
}

#[test]
fn a_fortress_does_not_blow_up_the_search() {
    // The last two have a pawn more, so that no rule knows them for draws.
    for fen in [
        "7k/7P/8/8/4B3/3B4/2B5/KB6 w",
        "7k/7P/7p/8/4B3/3B4/2B5/KB6 w",
        "k7/P7/p7/8/3B4/4B3/5B2/6BK w",
    ] {
        let answer = Client::new().position(fen, "").go("depth 20 nodes 2000000");
        assert_eq!(answer.best().depth, 20, "{fen}");
    }
}
