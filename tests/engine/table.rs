//! The transposition table, alone and under contention.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fastrand::Rng;
use rookery::internals::chess::Move;
use rookery::internals::score::{Bound, mate_at};
use rookery::internals::tt::{Entry, Slot, TranspositionTable, Word};

/// An entry that follows from its key, so that one from any other write is recognised.
pub fn entry_for(key: u64) -> Entry {
    let mut random = Rng::with_seed(key);
    Entry {
        best_move: Move::from_bits(random.u16(1..)),
        score: random.i32(-32_000..=32_000),
        bound: [Bound::Upper, Bound::Lower, Bound::Exact][random.usize(..3)],
        depth: random.i32(0..=246),
        eval: random.i32(-20_000..=20_000),
        tt_pv: random.bool(),
    }
}

#[derive(Default)]
struct ModelWord(loom::sync::atomic::AtomicU64);

impl Word for ModelWord {
    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    fn set(&self, value: u64) {
        self.0.store(value, Relaxed);
    }
}

#[test]
fn no_interleaving_of_two_writers_and_a_reader_yields_a_mixed_entry() {
    const WRITES: [(u64, u64); 2] = [(0x1111_0000, 0x0a), (0x2222_0000, 0xb0)];
    loom::model(|| {
        let slot = loom::sync::Arc::new(Slot::<ModelWord>::default());
        let writers = WRITES.map(|(key, data)| {
            let slot = slot.clone();
            loom::thread::spawn(move || slot.write(key, data))
        });
        let check = |(owner, data)| {
            assert!(WRITES.iter().all(|&write| write.0 != owner || write.1 == data), "mixed entry");
        };
        check(slot.read());
        writers.into_iter().for_each(|writer| writer.join().unwrap());
        check(slot.read());
    });
}

#[test]
fn threads_that_hammer_one_cluster_never_read_a_mixed_entry() {
    let table = TranspositionTable::new(1).unwrap();
    // Keys with no high bits all fall into the first cluster.
    let mut random = Rng::with_seed(1);
    let keys: Vec<u64> = (0..12).map(|_| random.u64(1..1 << 48)).collect();
    let hammer = |seed| {
        let (mut random, mut hits) = (Rng::with_seed(seed), 0);
        for _ in 0..400_000 {
            let [written, read] = [(); 2].map(|()| keys[random.usize(..keys.len())]);
            table.store(written, entry_for(written));
            if let Some(entry) = table.probe(read) {
                assert_eq!(entry, entry_for(read), "mixed entry");
                hits += 1;
            }
        }
        assert!(hits > 10_000, "{hits}");
    };
    thread::scope(|scope| (0..8).for_each(|seed| drop(scope.spawn(move || hammer(seed)))));
}

#[test]
fn entries_come_back_whole_until_the_table_is_cleared() {
    let table = TranspositionTable::new(3).unwrap();
    let mut random = Rng::with_seed(2);
    let keys: Vec<u64> = (0..2_000).map(|_| random.u64(..)).collect();
    keys.iter().for_each(|&key| table.store(key, entry_for(key)));
    assert!(keys.iter().all(|&key| table.probe(key) == Some(entry_for(key))));
    table.clear();
    assert!(keys.iter().all(|&key| table.probe(key).is_none()));
}

#[test]
fn the_shallowest_entry_gives_way_unless_a_deeper_one_is_old() {
    let table = TranspositionTable::new(1).unwrap();
    let store = |key, depth| table.store(key, Entry { depth, ..entry_for(key) });
    let kept = || (1..=6).filter(|&key| table.probe(key).is_some()).collect::<Vec<u64>>();
    store(1, 9);
    (0..3).for_each(|_| table.age());
    [(2, 5), (3, 3), (4, 6), (5, 7)].into_iter().for_each(|(key, depth)| store(key, depth));
    assert_eq!(kept(), [2, 3, 4, 5]);
    store(6, 1);
    assert_eq!(kept(), [2, 4, 5, 6]);
    assert_eq!(table.hashfull(), 4);
}

#[test]
fn a_stored_mate_moves_with_the_ply_and_lapses_at_the_fifty_move_limit() {
    let stored =
        Entry { score: mate_at(9), bound: Bound::Exact, ..entry_for(1) }.with_score_to_tt(4);
    assert_eq!(stored.with_score_from_tt(10, 95).score, mate_at(15));
    let lapsed = stored.with_score_from_tt(10, 96);
    assert!([-31_000, 0, 31_000].into_iter().all(|threshold| !lapsed.settles(threshold)));
}
