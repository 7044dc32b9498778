//! Watching a search, and changing the order of its moves.

use rookery::internals::chess::{CastlingStyle, Game, Position};
use rookery::internals::engine::DEFAULT_HASH_MEGABYTES;
use rookery::internals::engine::bench;
use rookery::internals::eval::Evaluation;
use rookery::internals::search::{Driver, Limits, Observer, SearchArgs, SingleThreadSearch};
use rookery::internals::tree::Algorithm::{Mtdf, Pvs, Sss};
use rookery::internals::tree::learned::Orderer;
use rookery::internals::tree::{Ordering, Request};

use crate::support::{chess, position, report};

/// Leaves every hook that could change the search as it is in play.
struct NodeCounter(u64);

impl Observer for NodeCounter {
    fn entered(&mut self, _: &Position, _: &SearchArgs) {
        self.0 += 1;
    }
}

#[test]
fn watching_does_not_change_the_search_that_plays() {
    let drivers = [(Pvs, Driver::Pvs), (Mtdf, Driver::Mtdf), (Sss, Driver::Sss)];
    for (root, (algorithm, driver)) in bench::positions().zip(drivers.repeat(2)) {
        let mut solo =
            SingleThreadSearch::new(Evaluation::embedded().unwrap(), DEFAULT_HASH_MEGABYTES)
                .unwrap();
        solo.settings.driver = driver;
        let mut counter = NodeCounter(0);
        let played = solo.search(&Game::new(root.clone()), &Limits::to_depth(8), &mut counter);
        let played = played.unwrap();
        let watched = report(&Request { algorithm, ..Request::new(chess(&root, ""), 8) });
        assert_eq!((watched.score, watched.statistics.total_nodes), (played.score, counter.0));
        assert_eq!(root.parse_uci(&watched.best_move.unwrap()), Some(played.first_move()));
        let pv: Vec<_> = played.moves.iter().map(|mv| mv.to_uci(CastlingStyle::Standard)).collect();
        assert_eq!(watched.pv, pv);
    }
}

#[test]
fn every_heuristic_changes_the_tree_in_both_modes() {
    for (is_exact, depth) in [(false, 6), (true, 4)] {
        let nodes = |names: &str| -> u64 {
            let size = |root| {
                let (ordering, plain) =
                    (names.parse().unwrap(), Request::new(chess(&root, ""), depth));
                report(&Request { ordering, exact: is_exact, ..plain }).statistics.total_nodes
            };
            bench::positions().take(3).map(size).sum()
        };
        let unordered = nodes("none");
        for name in Ordering::ALL.names() {
            assert_ne!(nodes(name), unordered, "{name}");
        }
        assert!(!is_exact || nodes("play") < unordered && nodes("learned") < unordered);
    }
}

#[test]
fn the_orderer_takes_a_free_queen_and_refuses_other_files() {
    let (orderer, root) = (Orderer::embedded(), position("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"));
    let score = |&mv: &_| orderer.score(&orderer.board(&root), &root, mv);
    assert_eq!(root.legal_moves().into_iter().max_by_key(score), root.parse_uci("e4d5"));

    let mut bytes = orderer.to_bytes();
    assert!(Orderer::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    let version = bytes.iter().position(|&byte| byte == 0).unwrap() + 1;
    bytes[version] += 1;
    assert!(Orderer::from_bytes(&bytes).is_none());
}
