//! What the caller asks of a search.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added; `None` if it never is.
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first of these that it reaches, but always completes depth 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    pub move_time: Option<Duration>,
    pub depth: Option<i32>,
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// A mate in this many moves or fewer.
    pub mate: Option<i32>,
    /// The answer waits for `stop`, and time is not counted.
    pub infinite: bool,
}

impl Limits {
    pub fn to_depth(depth: i32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Whether the search is sure to end without being told to.
    pub fn is_finite(&self) -> bool {
        let has_time = self.clock.is_some() || self.move_time.is_some();
        let has_size = self.depth.is_some() || self.nodes.or(self.soft_nodes).is_some();
        !self.infinite && (has_time || has_size)
    }
}
