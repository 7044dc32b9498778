//! When a running search is reported: not in a flood, and not so seldom that a GUI looks frozen.

use std::time::{Duration, Instant};

use crate::search::Analysis;

/// A search that ends sooner shows only its last iteration.
const FIRST_REPORT: Duration = Duration::from_millis(50);
/// Some GUIs choke on a burst of lines, or show five groups a second and drop the rest.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);
/// Takes the place of both, where the output must repeat.
const REPORT_INTERVAL_NODES: u64 = 100_000;
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

/// What a heartbeat has to say.
#[derive(Debug, PartialEq, Eq)]
pub enum Heartbeat {
    Counters,
    /// The search is over and waits for `stop`, so its speed would only seem to fall. A line is
    /// still written, because only a write shows that the output has closed.
    TimeOnly,
}

pub struct Pacing {
    /// The newest iteration, if it has not been printed.
    held_back: Option<Analysis>,
    next_report: Instant,
    next_heartbeat: Instant,
    shown_nodes: u64,
}

impl Pacing {
    /// For a search that starts `now`.
    pub fn new(now: Instant) -> Self {
        Self {
            held_back: None,
            next_report: now + FIRST_REPORT,
            next_heartbeat: now + HEARTBEAT_INTERVAL,
            shown_nodes: 0,
        }
    }

    pub fn hold(&mut self, analysis: Analysis) {
        self.held_back = Some(analysis).filter(|analysis| !analysis.lines.is_empty());
    }

    /// The iteration to print, if its time has come or the reader `wants_all`.
    pub fn take_report(&mut self, now: Instant, wants_all: bool) -> Option<Analysis> {
        let is_due = |analysis: &Analysis| {
            if analysis.is_repeatable() {
                analysis.nodes >= self.shown_nodes + REPORT_INTERVAL_NODES
            } else {
                now >= self.next_report
            }
        };
        let analysis = self.held_back.take_if(|analysis| wants_all || is_due(analysis))?;
        self.next_report = now + REPORT_INTERVAL;
        self.note_shown(now, analysis.nodes);
        Some(analysis)
    }

    pub fn is_heartbeat_due(&self, now: Instant) -> bool {
        now >= self.next_heartbeat && self.held_back.is_none()
    }

    pub fn beat(&mut self, now: Instant, nodes: u64) -> Heartbeat {
        let has_moved = nodes != self.shown_nodes;
        self.note_shown(now, nodes);
        if has_moved { Heartbeat::Counters } else { Heartbeat::TimeOnly }
    }

    fn note_shown(&mut self, now: Instant, nodes: u64) {
        (self.next_heartbeat, self.shown_nodes) = (now + HEARTBEAT_INTERVAL, nodes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::PvLine;

    #[test]
    fn a_heartbeat_comes_after_each_second_without_a_report() {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let mut pacing = Pacing::new(start);
        assert!(!pacing.is_heartbeat_due(at(999)) && pacing.is_heartbeat_due(at(1000)));
        assert_eq!(pacing.beat(at(1000), 50), Heartbeat::Counters);

        let moves = Position::start().legal_moves()[..1].to_vec();
        let lines = vec![PvLine { score: 0, depth: 9, selective_depth: 9, moves }];
        pacing.hold(Analysis { lines, nodes: 70, ..Analysis::default() });
        assert!(pacing.take_report(at(1500), false).is_some());
        assert!(!pacing.is_heartbeat_due(at(2499)) && pacing.is_heartbeat_due(at(2500)));
        assert_eq!(pacing.beat(at(2500), 70), Heartbeat::TimeOnly);
    }
}
