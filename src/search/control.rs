//! Stopping a search and counting its nodes.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;
use parking_lot::{Condvar, Mutex};

use crate::time::{Budget, Confidence, Limits};

/// The search was cut off, so there is no score.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// What the user can tell one search. They may be given before it has started.
#[derive(Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// Held while signalling, so that a waiter cannot miss the change.
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn new(pondering: bool) -> Arc<Self> {
        Arc::new(Self { pondering: AtomicBool::new(pondering), ..Self::default() })
    }

    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    pub fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.lock.lock();
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// An infinite or pondering search may not answer until it is told to, even if it is done.
    pub fn must_hold_answer(&self, infinite: bool) -> bool {
        !self.is_stopped() && (infinite || self.is_pondering())
    }

    pub fn wait_until_answer_is_due(&self, infinite: bool) {
        let must_wait = |_: &mut ()| self.must_hold_answer(infinite);
        self.changed.wait_while(&mut self.lock.lock(), must_wait);
    }
}

/// The work of one thread or of several.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub nodes: u64,
    pub tablebase_hits: u64,
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            tablebase_hits: self.tablebase_hits + other.tablebase_hits,
        }
    }
}

impl Sub for Totals {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            nodes: self.nodes - other.nodes,
            tablebase_hits: self.tablebase_hits - other.tablebase_hits,
        }
    }
}

/// One thread's totals and its vote. Only that thread writes them.
#[derive(Default)]
struct Counters {
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    wants_to_stop: AtomicBool,
}

pub struct Control {
    pub signals: Arc<Signals>,
    started: Instant,
    budget: Budget,
    node_limit: Option<u64>,
    finished: AtomicBool,
    /// The last depth that the main thread completed.
    main_depth: AtomicI32,
    counters: Box<[CachePadded<Counters>]>,
}

impl Control {
    /// Time counts from `started`, pondering included, so a ponder hit can never overdraw the clock.
    pub fn new(
        limits: &Limits,
        overhead: Duration,
        started: Instant,
        signals: Arc<Signals>,
        threads: usize,
    ) -> Self {
        Self {
            signals,
            started,
            budget: Budget::new(limits, overhead),
            node_limit: limits.nodes,
            finished: AtomicBool::new(false),
            main_depth: AtomicI32::new(0),
            counters: (0..threads).map(|_| CachePadded::default()).collect(),
        }
    }

    pub fn threads(&self) -> usize {
        self.counters.len()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn node_limit(&self) -> Option<u64> {
        self.node_limit
    }

    pub(super) fn publish(&self, thread: usize, own: Totals) {
        self.counters[thread].nodes.store(own.nodes, Relaxed);
        self.counters[thread].tablebase_hits.store(own.tablebase_hits, Relaxed);
    }

    pub fn totals(&self) -> Totals {
        let read = |counters: &CachePadded<Counters>| Totals {
            nodes: counters.nodes.load(Relaxed),
            tablebase_hits: counters.tablebase_hits.load(Relaxed),
        };
        self.counters.iter().map(read).fold(Totals::default(), Add::add)
    }

    /// Ends the search on every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn main_depth(&self) -> i32 {
        self.main_depth.load(Relaxed)
    }

    pub(super) fn set_main_depth(&self, depth: i32) {
        self.main_depth.store(depth, Relaxed);
    }

    /// Whether the game clock is running, so that an easy move should be played at once.
    pub(super) fn is_on_the_clock(&self) -> bool {
        self.budget.can_save_time() && !self.signals.is_pondering()
    }

    /// Notes whether `thread` is past its own soft limit, and says whether most threads are. The
    /// main thread breaks a tie.
    pub(super) fn vote_to_stop(&self, thread: usize, confidence: Confidence) -> bool {
        let wants_to_stop =
            self.is_on_the_clock() && self.budget.is_past_soft_limit(self.elapsed(), confidence);
        self.counters[thread].wants_to_stop.store(wants_to_stop, Relaxed);
        let vote = |thread: usize| usize::from(self.counters[thread].wants_to_stop.load(Relaxed));
        wants_to_stop && 2 * (0..self.threads()).map(vote).sum::<usize>() + vote(0) > self.threads()
    }

    /// Helpers check the deadline too: with more threads than cores, the main thread might not run
    /// again until they give way.
    pub fn must_stop(&self) -> bool {
        self.finished.load(Relaxed)
            || self.node_limit.is_some_and(|limit| self.totals().nodes >= limit)
            || self.is_interrupted()
    }

    /// Whether the user or the clock has ended the search.
    pub(super) fn is_interrupted(&self) -> bool {
        self.signals.is_stopped() || self.is_out_of_time()
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        !self.signals.is_pondering() && self.budget.is_past_hard_limit(self.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Clock;

    /// Which of the `voters`, all out of time, ends the search.
    fn deciding_voter(threads: usize, voters: &[usize], is_pondering: bool) -> Option<usize> {
        let limits = Limits { clock: Some(Clock::default()), ..Limits::default() };
        let signals = Signals::new(is_pondering);
        let control = Control::new(&limits, Duration::ZERO, Instant::now(), signals, threads);
        voters.iter().copied().find(|&thread| control.vote_to_stop(thread, Confidence::default()))
    }

    #[test]
    fn the_search_stops_when_most_threads_want_to_and_the_main_thread_breaks_a_tie() {
        assert_eq!(deciding_voter(1, &[0], false), Some(0));
        assert_eq!(deciding_voter(2, &[1, 1, 0], false), Some(0));
        assert_eq!(deciding_voter(4, &[0, 0, 3, 2], false), Some(3));
        assert_eq!(deciding_voter(4, &[1, 2, 3], false), Some(3));
        assert_eq!(deciding_voter(5, &[0, 1, 2], false), Some(2));
        assert_eq!(deciding_voter(3, &[0, 1, 2], true), None);
    }
}
