//! The pages of the tables that were read last, shared by all threads.
//!
//! Each slot is a seqlock: a hit writes nothing, so threads that probe the same page do not meet.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64, fence};

use bytemuck::Zeroable;
use bytemuck::allocation::try_zeroed_slice_box;

/// Small, since a probe needs only some dozens of bytes from each of three places.
pub const PAGE_BYTES: usize = 1024;
/// The cache holds one page in this many, within the limits below.
const PAGES_PER_SLOT: u64 = 1024;
const MIN_SLOTS: u64 = 64 << 10;
const MAX_SLOTS: u64 = 1 << 20;

#[derive(Zeroable)]
struct Slot {
    /// Zero until the slot is first filled, and odd while it is being written.
    version: AtomicU64,
    page: AtomicU64,
    bytes: [AtomicU8; PAGE_BYTES],
}

/// Direct-mapped. All files' pages are numbered in one row, so tables that fit never collide.
pub struct PageCache {
    slots: Box<[Slot]>,
}

impl PageCache {
    /// A cache for tables of `pages` in all. Its memory is touched only as it fills.
    pub fn for_pages(pages: u64) -> io::Result<Self> {
        let slots = (pages / PAGES_PER_SLOT).clamp(MIN_SLOTS, MAX_SLOTS).min(pages.max(1));
        let slots = try_zeroed_slice_box(slots as usize);
        Ok(Self { slots: slots.map_err(|()| io::ErrorKind::OutOfMemory)? })
    }

    fn slot(&self, page: u64) -> &Slot {
        &self.slots[(page % self.slots.len() as u64) as usize]
    }

    /// Fills `buffer` from byte `start` of the page, and says whether the page was there.
    pub fn read(&self, page: u64, start: usize, buffer: &mut [u8]) -> bool {
        let slot = self.slot(page);
        let version = slot.version.load(Acquire);
        if version == 0 || version % 2 == 1 || slot.page.load(Relaxed) != page {
            return false;
        }
        for (byte, cached) in buffer.iter_mut().zip(&slot.bytes[start..]) {
            *byte = cached.load(Relaxed);
        }
        fence(Acquire);
        slot.version.load(Relaxed) == version
    }

    /// Does nothing if another thread is writing the same slot.
    pub fn write(&self, page: u64, bytes: &[u8]) {
        let slot = self.slot(page);
        let version = slot.version.fetch_or(1, Acquire);
        if version % 2 == 1 {
            return;
        }
        fence(Release);
        slot.page.store(page, Relaxed);
        for (cached, &byte) in slot.bytes.iter().zip(bytes) {
            cached.store(byte, Relaxed);
        }
        slot.version.store(version + 2, Release);
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn threads_that_fight_over_a_slot_never_read_another_pages_bytes() {
        let cache = PageCache::for_pages(1).unwrap();
        let mut buffer = [0; PAGE_BYTES];
        assert!(!cache.read(0, 0, &mut buffer));
        thread::scope(|scope| {
            for page in 0..4 {
                let cache = &cache;
                scope.spawn(move || {
                    let (own, mut hits) = ([page as u8; PAGE_BYTES], 0);
                    while hits < 20_000 {
                        if cache.read(page, 0, &mut buffer) {
                            assert_eq!(buffer, own);
                            hits += 1;
                        } else {
                            cache.write(page, &own);
                        }
                    }
                });
            }
        });
    }
}
