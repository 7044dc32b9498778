//! A thread's part in Lazy SMP.

use crate::search::Progress;

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// Owns the clock and reports progress.
    Main { report: &'a dyn Fn(Progress) },
    /// Searches at least `depth_offset` plies deeper than the main thread is searching.
    Helper { index: usize, depth_offset: i32 },
}

impl Role<'_> {
    pub fn is_main(&self) -> bool {
        matches!(self, Self::Main { .. })
    }

    pub fn thread_index(&self) -> usize {
        match *self {
            Self::Main { .. } => 0,
            Self::Helper { index, .. } => index,
        }
    }
}
