//! The PV is the search's own, and leads to its score.

use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::engine::openings::random_walk;
use rookery::internals::score;
use rookery::internals::tree::Algorithm::{Alphabeta, Minimax, Mtdf, Pvs, Sss};
use rookery::internals::tree::{Ordering, Request};

use crate::support::{chess, exact, position, report};

#[test]
fn each_move_of_an_exact_pv_keeps_the_minimax_value() {
    const DEPTH: usize = 4;
    let random = &mut Rng::with_seed(3);
    let endings = ["7k/8/8/8/8/8/R7/1R4K1 w", "k7/p7/8/8/8/8/7P/7K w", "8/8/8/8/8/5k2/r7/7K w"];
    let mut roots = endings.map(position).to_vec();
    for _ in 0..2 {
        let game = random_walk(Position::start(), random).take(200).last().unwrap();
        roots.push(game.position().clone());
    }
    for root in roots {
        for algorithm in [Minimax, Alphabeta, Pvs, Mtdf, Sss] {
            let ordering = if random.bool() { Ordering::PLAY } else { Ordering::NONE };
            let search = |moves: &[String], algorithm| {
                let (subject, depth) = (chess(&root, &moves.join(" ")), DEPTH - moves.len());
                report(&Request { ordering, ..exact(&subject, algorithm, depth as i32) })
            };
            let found = search(&[], algorithm);
            let context = format!("{algorithm:?} in {}: {:?}", root.to_fen(), found.pv);
            assert_eq!(found.pv.first(), found.best_move.as_ref());
            if found.mate.is_some() {
                assert_eq!(found.pv.len() as i32, score::plies_to_end(found.score), "{context}");
            } else if found.score != score::DRAW {
                assert_eq!(found.pv.len(), DEPTH, "{context}");
            }
            let mut value = found.score;
            for played in 1..found.pv.len() {
                value = score::after_move(value);
                assert_eq!(search(&found.pv[..played], Alphabeta).score, value, "{context}");
            }
        }
    }
}
