//! Two words that many threads write without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An atomic word. It is a trait so that a model checker can supply its own.
pub trait Word: Default {
    fn get(&self) -> u64;
    fn set(&self, value: u64);
}

impl Word for AtomicU64 {
    fn get(&self) -> u64 {
        self.load(Relaxed)
    }

    fn set(&self, value: u64) {
        self.store(value, Relaxed);
    }
}

/// Holds the data, and the key XOR the data. If the two words come from different writes, they
/// yield a key that nobody is looking for, so a torn write reads as a miss.
#[derive(Default, bytemuck::Zeroable)]
pub struct Slot<W = AtomicU64> {
    data: W,
    key_xor_data: W,
}

impl<W: Word> Slot<W> {
    /// The key and the data.
    pub fn read(&self) -> (u64, u64) {
        let data = self.data.get();
        (self.key_xor_data.get() ^ data, data)
    }

    pub fn write(&self, key: u64, data: u64) {
        self.data.set(data);
        self.key_xor_data.set(key ^ data);
    }
}
