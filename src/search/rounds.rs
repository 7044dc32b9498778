//! Deterministic parallel search: threads search in rounds of a fixed number of nodes.
//!
//! During a round nothing that they share changes. Each reads the TT as it stood, and buffers its
//! own stores. Between rounds the buffers are committed in the threads' order, so timing has no say.

use parking_lot::{Mutex, RwLock};

use super::Control;
use super::barrier::Barrier;
use super::control::Totals;
use crate::sys::Share;
use crate::tt::{KeyedEntry, TranspositionTable, WriteBuffer};

/// Each thread's nodes in a round. Short rounds pass entries on sooner, and long ones wait less.
const ROUND_NODES: (u64, u64) = (128, 4096);
/// Between those bounds, a round is this fraction of the search so far.
const ROUND_DIVISOR: u64 = 16;

/// The state of the search at the start of a round.
#[derive(Clone, Copy, Default)]
struct Snapshot {
    totals: Totals,
    main_depth: i32,
    is_over: bool,
}

/// What the threads of one search meet at.
pub struct Rounds {
    barrier: Barrier,
    /// Each thread's stores of the last round.
    writes: Box<[RwLock<Vec<KeyedEntry>>]>,
    snapshot: Mutex<Snapshot>,
}

impl Rounds {
    pub fn new(threads: usize) -> Self {
        Self {
            barrier: Barrier::new(threads),
            writes: (0..threads).map(|_| RwLock::default()).collect(),
            snapshot: Mutex::default(),
        }
    }
}

/// One thread's view of the current round.
pub struct Round<'a> {
    rounds: &'a Rounds,
    control: &'a Control,
    tt: &'a TranspositionTable,
    share: Share,
    pub buffer: WriteBuffer<'a>,
    /// The thread's node count at which the round ends.
    pub end: u64,
    /// The other threads' work before the round.
    pub others: Totals,
    pub main_depth: i32,
}

impl<'a> Round<'a> {
    pub fn first(
        rounds: &'a Rounds,
        control: &'a Control,
        tt: &'a TranspositionTable,
        thread: usize,
    ) -> Self {
        let (share, buffer) =
            (Share { index: thread, count: control.threads() }, WriteBuffer::new(tt));
        let end = length(0, control.node_limit(), share);
        Self { rounds, control, tt, share, buffer, end, others: Totals::default(), main_depth: 0 }
    }

    /// Waits for every thread, commits the stores, and says whether there is another round.
    /// `own` must have been published.
    pub fn advance(&mut self, own: Totals) -> bool {
        let Self { rounds, control, share, .. } = *self;
        self.buffer.drain_into(&mut rounds.writes[share.index].write());
        rounds.barrier.wait(|| {
            let (totals, main_depth) = (control.totals(), control.main_depth());
            *rounds.snapshot.lock() = Snapshot { totals, main_depth, is_over: control.must_stop() };
        });
        let Snapshot { totals, main_depth, is_over } = *rounds.snapshot.lock();
        for writes in &rounds.writes {
            self.tt.commit(&writes.read(), share);
        }
        rounds.barrier.wait(|| {});

        self.end = own.nodes + length(totals.nodes, control.node_limit(), share);
        (self.others, self.main_depth) = (totals - own, main_depth);
        !is_over
    }
}

/// One thread's nodes in the round that starts after all have `searched` so many.
fn length(searched: u64, limit: Option<u64>, share: Share) -> u64 {
    let threads = share.count as u64;
    let each = (searched / threads / ROUND_DIVISOR).clamp(ROUND_NODES.0, ROUND_NODES.1);
    let left = limit.map_or(u64::MAX, |limit| limit.saturating_sub(searched));
    share.of(left.min(each * threads) as usize).len() as u64
}
