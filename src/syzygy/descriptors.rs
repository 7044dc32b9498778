//! A few open files that stand in for thousands, so that a process's limit is never reached.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use parking_lot::{Mutex, MutexGuard};

/// The tables take at most a quarter of the process's descriptors, and at most this many.
const MAX_OPEN: usize = 256;
/// How many free slots are asked whether they have the file open already.
const WAYS: usize = 8;

/// An open file, with the number that its owner knows it by.
type Slot = Option<(usize, File)>;

pub struct Descriptors {
    slots: Box<[Mutex<Slot>]>,
}

impl Descriptors {
    pub fn new() -> Self {
        let share = sysinfo::System::open_files_limit().map_or(MAX_OPEN, |limit| limit / 4);
        Self { slots: (0..share.clamp(1, MAX_OPEN)).map(|_| Mutex::default()).collect() }
    }

    /// Fills `buffer` from `offset` in the file of this `number`, which `open` opens if need be.
    pub fn read(
        &self,
        number: usize,
        open: impl FnOnce() -> io::Result<File>,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<()> {
        let mut slot = self.borrow(number);
        let kept = slot.take().filter(|&(own, _)| own == number);
        let mut file = kept.map_or_else(open, |(_, file)| Ok(file))?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)?;
        *slot = Some((number, file));
        Ok(())
    }

    /// Busy slots are passed over, so that threads wait for a slow disk side by side.
    fn borrow(&self, number: usize) -> MutexGuard<'_, Slot> {
        let count = self.slots.len();
        let ring = self.slots.iter().cycle().skip(number * WAYS % count).take(count);
        let free = || ring.clone().filter_map(Mutex::try_lock);
        free()
            .take(WAYS)
            .find(|slot| slot.as_ref().is_none_or(|&(own, _)| own == number))
            .or_else(|| free().nth(fastrand::usize(..WAYS.min(count))))
            .unwrap_or_else(|| self.slots[fastrand::usize(..count)].lock())
    }
}
