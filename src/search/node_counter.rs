//! One thread's node count, which also decides when it looks at the clock and the other threads.

use super::control::{Stopped, Totals};
use super::rounds::Round;
use super::{Control, Job};

/// About a fifth of a millisecond.
const NODES_BETWEEN_POLLS: u64 = 512;

pub struct NodeCounter<'a> {
    control: &'a Control,
    thread: usize,
    own: Totals,
    next_poll: u64,
    /// False until there is a move to answer with.
    pub may_stop: bool,
    /// Only in a repeatable search on several threads.
    pub round: Option<Box<Round<'a>>>,
}

impl<'a> NodeCounter<'a> {
    pub fn new(job: &'a Job, thread: usize) -> Self {
        let control = &job.control;
        let first_round = |rounds| Box::new(Round::first(rounds, control, &job.tt, thread));
        let round = job.rounds.as_ref().map(first_round);
        Self { control, thread, own: Totals::default(), next_poll: 0, may_stop: true, round }
    }

    pub fn nodes(&self) -> u64 {
        self.own.nodes
    }

    /// The work of all threads, as far as this one may know it.
    pub fn totals(&self) -> Totals {
        self.publish();
        self.round.as_ref().map_or_else(|| self.control.totals(), |round| round.others + self.own)
    }

    /// The last depth that the main thread completed, as far as this one may know it.
    pub fn main_depth(&self) -> i32 {
        self.round.as_ref().map_or_else(|| self.control.main_depth(), |round| round.main_depth)
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.own.nodes >= self.next_poll {
            self.poll()?;
        }
        self.own.nodes += 1;
        Ok(())
    }

    /// A probe can wait on a disk, so the clock is looked at straight after it.
    pub fn count_tablebase_hits(&mut self, hits: u64) {
        self.own.tablebase_hits += hits;
        self.next_poll = self.own.nodes;
    }

    fn publish(&self) {
        self.control.publish(self.thread, self.own);
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.publish();
        while let Some(round) = &self.round {
            if self.own.nodes < round.end && !self.control.is_interrupted() {
                self.next_poll = round.end.min(self.own.nodes + NODES_BETWEEN_POLLS);
                return Ok(());
            }
            self.end_round();
        }
        if self.may_stop && self.control.must_stop() {
            return Err(Stopped);
        }
        let allowance = self.control.node_limit().map_or(u64::MAX, |limit| {
            limit.saturating_sub(self.control.totals().nodes) / self.control.threads() as u64
        });
        self.next_poll = self.own.nodes + allowance.min(NODES_BETWEEN_POLLS);
        Ok(())
    }

    /// For a thread that has finished. The others wait for it after each round, so it stays to the last.
    pub fn retire(&mut self) {
        self.publish();
        while self.round.is_some() {
            self.end_round();
        }
    }

    fn end_round(&mut self) {
        self.round.take_if(|round| !round.advance(self.own));
    }
}
