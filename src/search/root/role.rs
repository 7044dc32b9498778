//! A thread's part in Lazy SMP.

use crate::score::Score;
use crate::search::Progress;

/// How a helper's search differs from the main thread's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// It searches at least this many plies deeper than the main thread is searching.
    pub depth: i32,
    /// Added to the margin of the first aspiration window.
    pub window: Score,
    /// Added to every late move reduction.
    pub lmr: i32,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// Searches every depth and reports progress.
    Main {
        report: &'a dyn Fn(Progress),
    },
    Helper {
        index: usize,
        variation: Variation,
    },
}

impl Role<'_> {
    pub fn is_main(&self) -> bool {
        matches!(self, Self::Main { .. })
    }

    pub fn variation(&self) -> Variation {
        match *self {
            Self::Main { .. } => Variation::default(),
            Self::Helper { variation, .. } => variation,
        }
    }

    pub fn thread_index(&self) -> usize {
        match *self {
            Self::Main { .. } => 0,
            Self::Helper { index, .. } => index,
        }
    }
}
