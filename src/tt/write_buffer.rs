//! One thread's stores, held back so that the TT stands still while other threads read it.

use rustc_hash::FxHashMap;

use super::{Entry, KeyedEntry, TranspositionTable};

/// The TT as one thread sees it: its own new entries, over everybody's older ones.
pub struct WriteBuffer<'a> {
    tt: &'a TranspositionTable,
    pending: FxHashMap<u64, u64>,
}

impl<'a> WriteBuffer<'a> {
    pub fn new(tt: &'a TranspositionTable) -> Self {
        Self { tt, pending: FxHashMap::default() }
    }

    #[inline(never)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        Entry::unpack(self.pending.get(&key).copied().unwrap_or_else(|| self.tt.find(key)))
    }

    #[inline(never)]
    pub fn store(&mut self, key: u64, entry: Entry) {
        let data = self.pending.entry(key).or_insert_with(|| self.tt.find(key));
        *data = entry.pack_over(*data, self.tt.generation()).unwrap_or(*data);
    }

    /// Moves the stores to `writes`, sorted by key as `TranspositionTable::commit` needs them.
    pub fn drain_into(&mut self, writes: &mut Vec<KeyedEntry>) {
        writes.clear();
        writes.extend(self.pending.drain());
        writes.sort_unstable_by_key(|&(key, _)| key);
    }
}
