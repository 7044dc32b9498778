//! A barrier whose last thread to arrive acts for all, and which spins before it sleeps.

use std::hint;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

/// Threads that do equal work mostly arrive within this, and waking a sleeper costs a good part of it.
const SPIN: Duration = Duration::from_micros(500);
static CORES: LazyLock<usize> = LazyLock::new(num_cpus::get);

pub struct Barrier {
    threads: usize,
    /// Zero if threads share cores: one that spun would keep out the one that it waits for.
    spin: Duration,
    waiting: Mutex<usize>,
    openings: AtomicU64,
    opened: Condvar,
}

impl Barrier {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            spin: if threads <= *CORES { SPIN } else { Duration::ZERO },
            waiting: Mutex::new(0),
            openings: AtomicU64::new(0),
            opened: Condvar::new(),
        }
    }

    /// Returns once all threads have arrived and the last has run its `action`.
    pub fn wait(&self, action: impl FnOnce()) {
        let mut waiting = self.waiting.lock();
        let openings = self.openings.load(Acquire);
        *waiting = (*waiting + 1) % self.threads;
        if *waiting == 0 {
            action();
            self.openings.store(openings + 1, Release);
            self.opened.notify_all();
            return;
        }
        drop(waiting);
        let is_shut = || self.openings.load(Acquire) == openings;
        let arrived = Instant::now();
        while is_shut() && arrived.elapsed() < self.spin {
            hint::spin_loop();
        }
        if is_shut() {
            self.opened.wait_while(&mut self.waiting.lock(), |_| is_shut());
        }
    }
}
