//! The histories that a group of threads shares: the eval's correction history and pawn history.
//!
//! Both are keyed by position, so what one thread learns holds for all. Updates take no lock, and
//! one that is lost does no harm.

use std::io;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::correction::Corrections;
use super::ordering::{PAWN_HISTORY_ENTRIES, PawnRow};
use crate::sys::{Pages, Share};

const ENTRIES_PER_THREAD: usize = Corrections::ENTRIES + PAWN_HISTORY_ENTRIES;

pub struct SharedHistories(Pages<AtomicI16>);

impl SharedHistories {
    /// The most memory that they take for each thread.
    pub const BYTES: usize = 2 * ENTRIES_PER_THREAD * size_of::<AtomicI16>();

    /// More threads see more positions, so the tables grow with them.
    pub fn new(threads: usize) -> io::Result<Self> {
        Pages::zeroed(threads.next_power_of_two() * ENTRIES_PER_THREAD).map(Self)
    }

    pub(super) fn tables(&self) -> (Corrections<'_>, &[PawnRow]) {
        let scale = self.0.len() / ENTRIES_PER_THREAD;
        let (corrections, pawn) = self.0.split_at(scale * Corrections::ENTRIES);
        (Corrections::new(corrections), pawn.as_chunks().0)
    }

    pub(super) fn clear(&self, share: Share) {
        self.0[share.of(self.0.len())].iter().for_each(|entry| entry.store(0, Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::node::{Node, NodeType, SearchArgs};

    #[test]
    fn an_error_reaches_every_thread_of_the_group_until_all_shares_are_cleared() {
        let shared = SharedHistories::new(3).unwrap();
        let ((first, pawn), (second, _)) = (shared.tables(), shared.tables());
        assert_eq!(pawn.as_flattened().len(), 4 * PAWN_HISTORY_ENTRIES);
        let position = Position::start();
        let node = Node::new(&position, SearchArgs::zero_window(0, 10, 1, NodeType::Cut));
        first.update(&node, 200);
        assert!(second.of(&node) > 0);
        (0..3).for_each(|index| shared.clear(Share { index, count: 3 }));
        assert_eq!(second.of(&node), 0);
    }
}
