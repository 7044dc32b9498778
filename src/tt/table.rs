//! Finding, replacing and ageing entries.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::{io, iter, thread};

use super::entry::{GENERATIONS, packed_age, packed_depth};
use super::{Entry, KeyedEntry, Slot};
use crate::sys::{self, MEGABYTE, PageKind, Pages, Share};

const SLOTS_PER_CLUSTER: usize = 4;
/// An entry is worth this many plies less for each search since it was written.
const PLIES_PER_AGE: i32 = 4;
/// An empty slot is worth less than any entry, and the position's own slot less still.
const EMPTY_WORTH: i32 = -PLIES_PER_AGE * GENERATIONS as i32;
const OWN_WORTH: i32 = EMPTY_WORTH - 1;
const COMMIT_PREFETCH_DISTANCE: usize = 8;
/// Less than this is cleared sooner than another thread could start.
const CLEARING_MEGABYTES: usize = 32;
const SMALLEST_PAGE: usize = 4096;

/// The slots in which one position may be, in one cache line.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Cluster([Slot; SLOTS_PER_CLUSTER]);

const _: () = assert!(size_of::<Cluster>() == 64);

pub struct TranspositionTable {
    clusters: Pages<Cluster>,
    /// Written only between searches.
    generation: AtomicU8,
}

impl TranspositionTable {
    /// Maps an empty table. Its memory is not touched yet.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let clusters = megabytes.max(1).saturating_mul(MEGABYTE / size_of::<Cluster>());
        Ok(Self { clusters: Pages::zeroed(clusters)?, generation: AtomicU8::new(0) })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&*self.clusters) / MEGABYTE
    }

    pub fn describe_pages(&self) -> (PageKind, f64) {
        self.clusters.describe()
    }

    /// Empties the table, on all cores if it is large.
    pub fn clear(&self) {
        self.on_all_cores(Self::clear_share);
    }

    pub fn clear_share(&self, share: Share) {
        let clusters = &self.clusters[share.of(self.clusters.len())];
        clusters.iter().flat_map(|cluster| &cluster.0).for_each(|slot| slot.write(0, 0));
        self.generation.store(0, Relaxed);
    }

    /// Makes the system back a new table, which is zero already. On a NUMA machine, each page
    /// comes from the node of the thread that touches it.
    pub fn touch_share(&self, share: Share) {
        let clusters = &self.clusters[share.of(self.clusters.len())];
        let one_in_each_page = clusters.iter().step_by(SMALLEST_PAGE / size_of::<Cluster>());
        one_in_each_page.chain(clusters.last()).for_each(|cluster| cluster.0[0].write(0, 0));
    }

    /// Does `work` on every share of the table, with as many threads as its size is worth.
    pub fn on_all_cores(&self, work: fn(&Self, Share)) {
        let count = self.megabytes().div_ceil(CLEARING_MEGABYTES);
        let assistants = if count > 1 { count.min(num_cpus::get()) - 1 } else { 0 };
        let next = AtomicUsize::new(0);
        let take_shares = || {
            let indices = iter::repeat_with(|| next.fetch_add(1, Relaxed));
            indices
                .take_while(|&index| index < count)
                .for_each(|index| work(self, Share { index, count }));
        };
        thread::scope(|scope| {
            for _ in 0..assistants {
                // A thread that cannot start leaves its shares to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, take_shares);
            }
            take_shares();
        });
    }

    /// Makes every entry one search older.
    pub fn age(&self) {
        self.generation.store((self.generation.load(Relaxed) + 1) % GENERATIONS, Relaxed);
    }

    pub(super) fn generation(&self) -> u8 {
        self.generation.load(Relaxed)
    }

    /// Scaling the key, rather than masking it, lets the table have any size.
    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.clusters.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[self.index(key)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        sys::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        Entry::unpack(self.find(key))
    }

    /// The position's packed entry, or zero.
    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> u64 {
        // Selecting without a branch spares a misprediction on which slot it is.
        let slots = self.cluster(key).0.iter().map(Slot::read);
        slots.fold(0, |found, (owner, data)| select_unpredictable(owner == key, data, found))
    }

    /// Writes over the position's own slot if it has one, and otherwise the least valuable.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let generation = self.generation.load(Relaxed);
        let slots = &self.cluster(key).0;
        // As in `probe`, the slot is found without a branch: its index rides in the low bits.
        let mut lowest_rank = i32::MAX;
        for (index, slot) in slots.iter().enumerate() {
            let (owner, data) = slot.read();
            let worth = packed_depth(data) - PLIES_PER_AGE * packed_age(data, generation);
            let worth = select_unpredictable(owner == key, OWN_WORTH, worth);
            let worth = select_unpredictable(data == 0, EMPTY_WORTH, worth);
            lowest_rank = lowest_rank.min(worth * SLOTS_PER_CLUSTER as i32 + index as i32);
        }
        let chosen = &slots[lowest_rank as usize % SLOTS_PER_CLUSTER];
        let (owner, data) = chosen.read();
        let own_data = select_unpredictable(owner == key, data, 0);
        if let Some(data) = entry.pack_over(own_data, generation) {
            chosen.write(key, data);
        }
    }

    /// Stores those of the sorted `writes` that fall in a share of the clusters. Threads with
    /// different shares never meet, so the result does not depend on their timing.
    pub fn commit(&self, writes: &[KeyedEntry], share: Share) {
        let clusters = share.of(self.clusters.len());
        let first_in = |cluster| writes.partition_point(|&(key, _)| self.index(key) < cluster);
        let writes = &writes[first_in(clusters.start)..first_in(clusters.end)];
        for (index, &(key, data)) in writes.iter().enumerate() {
            if let Some(&(later, _)) = writes.get(index + COMMIT_PREFETCH_DISTANCE) {
                self.prefetch(later);
            }
            if let Some(entry) = Entry::unpack(data) {
                self.store(key, entry);
            }
        }
    }

    /// The key and the packed entry of every slot in use.
    pub(super) fn occupied_slots(&self) -> impl Iterator<Item = KeyedEntry> {
        self.slots().map(Slot::read).filter(|&(_, data)| data != 0)
    }

    /// Takes in an entry from elsewhere, unless its cluster is full of deeper ones.
    pub(super) fn offer(&self, key: u64, data: u64) {
        let worth = |data| if data == 0 { -1 } else { packed_depth(data) };
        let shallowest = self.cluster(key).0.iter().min_by_key(|slot| worth(slot.read().1));
        if let (Some(slot), Some(entry)) = (shallowest, Entry::unpack(data))
            && worth(slot.read().1) < entry.depth
        {
            slot.write(key, entry.pack(self.generation.load(Relaxed)));
        }
    }

    /// Copies in the entries of `other`, or the deepest if there is not room for all.
    pub fn absorb(&self, other: &Self) {
        other.occupied_slots().for_each(|(key, data)| self.offer(key, data));
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.clusters.iter().flat_map(|cluster| &cluster.0)
    }

    /// How many of a thousand slots the current search has written.
    pub fn hashfull(&self) -> usize {
        let generation = self.generation.load(Relaxed);
        let sample = self.slots().take(1000).map(Slot::read);
        sample.filter(|&(_, data)| data != 0 && packed_age(data, generation) == 0).count()
    }
}
