//! The order in which commands take effect while something is running.
//!
//! Commands wait their turn, except those that the protocol wants heard at once. A `go` gets its
//! signals when it arrives, so a `stop` or `ponderhit` behind it is never lost.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Command;
use crate::chess::Color;
use crate::search::Signals;
use crate::sys::MEGABYTE;

/// A script that sends `go perft 5` and `quit` together wants the count first. Later than this,
/// `quit` and `isready` come from someone who is waiting.
const BACKGROUND_WAIT: Duration = Duration::from_secs(2);
/// `go mate` may never find one, so it gets this long once no `stop` can come.
const MATE_GRACE: Duration = Duration::from_secs(10);
/// Generous, since a script may write all its commands before it reads any answer.
const MAX_WAITING_BYTES: usize = 32 * MEGABYTE;
/// About what a parsed command holds, beside what grows with its text.
const COMMAND_BYTES: usize = 512;

/// How a command comes to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// Not a search.
    Background,
    AtLimit,
    IfMateIsFound,
    OnStop,
}

/// A command's place in time, and the means to stop it.
#[derive(Clone)]
pub struct CommandHandle {
    pub signals: Arc<Signals>,
    /// When the command arrived or, if it had to wait for a search, when that ended.
    pub started: Instant,
    ending: Ending,
}

impl CommandHandle {
    fn new(command: &Command, arrived: Instant) -> Self {
        let (ending, pondering) = match command {
            Command::Go(go) => match go.limits(Color::White) {
                limits if limits.is_finite() => (Ending::AtLimit, go.ponder),
                limits if limits.mate.is_some() && !limits.infinite => {
                    (Ending::IfMateIsFound, go.ponder)
                }
                _ => (Ending::OnStop, go.ponder),
            },
            _ => (Ending::Background, false),
        };
        Self { signals: Signals::new(pondering), started: arrived, ending }
    }

    fn will_end_soon(&self) -> bool {
        self.signals.is_stopped()
            || self.ending == Ending::Background && self.started.elapsed() < BACKGROUND_WAIT
    }

    fn waits_for_user(&self) -> bool {
        self.signals.must_hold_answer(self.ending == Ending::OnStop)
    }
}

struct Waiting {
    command: Command,
    handle: CommandHandle,
    bytes: usize,
}

/// Every operation takes amortised constant time, however many commands are waiting.
#[derive(Default)]
pub struct Schedule {
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    /// How many commands have left `waiting`.
    taken: usize,
    /// For each unanswered `isready`, how many commands came before it.
    pings: VecDeque<usize>,
    /// How many commands came before the last `stop`, and before the last `ponderhit`.
    stopped: usize,
    hit: usize,
    running: Option<CommandHandle>,
    last_ended: Option<Instant>,
    /// When the input closed or said `quit`.
    closed: Option<Instant>,
}

impl Schedule {
    /// `line_bytes` is the length of the command's text.
    pub fn receive(&mut self, command: Command, line_bytes: usize, arrived: Instant) {
        let received = self.taken + self.waiting.len();
        match command {
            _ if self.closed.is_some() => {}
            Command::Nothing => {}
            Command::IsReady => self.pings.push_back(received),
            Command::Stop => {
                let earlier = mem::replace(&mut self.stopped, received);
                self.handles_from(earlier).for_each(|handle| handle.signals.stop());
            }
            Command::PonderHit => {
                let earlier = mem::replace(&mut self.hit, received);
                self.handles_from(earlier).for_each(|handle| handle.signals.ponder_hit());
            }
            Command::Quit => {
                let is_awaited = |handle: &&CommandHandle| {
                    handle.ending == Ending::Background
                        && self.start_of(handle).elapsed() < BACKGROUND_WAIT
                };
                self.handles_from(0)
                    .filter(|handle| !is_awaited(handle))
                    .for_each(|handle| handle.signals.stop());
                self.close();
            }
            command => {
                let (handle, bytes) =
                    (CommandHandle::new(&command, arrived), COMMAND_BYTES + line_bytes);
                self.waiting_bytes += bytes;
                self.waiting.push_back(Waiting { command, handle, bytes });
            }
        }
    }

    /// Backpressure: while this holds, no input is to be read.
    pub fn is_full(&self) -> bool {
        self.waiting_bytes + self.pings.len() * size_of::<usize>() >= MAX_WAITING_BYTES
    }

    /// Stops a search that waits for a `stop` that cannot be read, and says whether it did.
    pub fn break_deadlock(&self) -> bool {
        let stuck =
            self.running.as_ref().filter(|handle| self.is_full() && handle.waits_for_user());
        stuck.inspect(|handle| handle.signals.stop()).is_some()
    }

    /// No more commands will come, so searches that wait for one are stopped.
    pub fn close(&mut self) {
        self.closed.get_or_insert_with(Instant::now);
        self.handles_from(0)
            .filter(|handle| handle.waits_for_user())
            .for_each(|handle| handle.signals.stop());
    }

    /// Stops what is running and drops what is waiting.
    pub fn abandon(&mut self) {
        self.running.iter().for_each(|handle| handle.signals.stop());
        *self = Self { running: self.running.take(), ..Self::default() };
        self.close();
    }

    /// The running command, and those waiting from the `first` that was received on.
    fn handles_from(&self, first: usize) -> impl Iterator<Item = &CommandHandle> {
        let waiting = self.waiting.range(first.saturating_sub(self.taken)..);
        self.running.iter().chain(waiting.map(|waiting| &waiting.handle))
    }

    fn start_of(&self, handle: &CommandHandle) -> Instant {
        self.last_ended.map_or(handle.started, |ended| ended.max(handle.started))
    }

    /// The next command that may be carried out now.
    pub fn next(&mut self) -> Option<(Command, CommandHandle)> {
        self.stop_mate_search_if_out_of_grace();
        // After `stop`, `readyok` must mean that the commands before it have been carried out.
        let is_due = |before: &mut usize| match &self.running {
            Some(running) => !running.will_end_soon(),
            None => *before <= self.taken,
        };
        if self.pings.pop_front_if(is_due).is_some() {
            return Some((Command::IsReady, CommandHandle::new(&Command::IsReady, Instant::now())));
        }
        let Waiting { command, handle, bytes } =
            self.waiting.pop_front_if(|_| self.running.is_none())?;
        self.taken += 1;
        self.waiting_bytes -= bytes;
        Some((command, CommandHandle { started: self.start_of(&handle), ..handle }))
    }

    fn stop_mate_search_if_out_of_grace(&self) {
        let Some(running) = &self.running else { return };
        let unheard_since = self.closed.or(self.is_full().then_some(running.started));
        let is_out_of_grace = |since: Instant| since.max(running.started).elapsed() >= MATE_GRACE;
        if running.ending == Ending::IfMateIsFound && unheard_since.is_some_and(is_out_of_grace) {
            running.signals.stop();
        }
    }

    pub fn begin(&mut self, handle: CommandHandle) {
        self.running = Some(handle);
    }

    pub fn end(&mut self) {
        (self.running, self.last_ended) = (None, Some(Instant::now()));
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether what is running will end without another command.
    pub fn will_end_unaided(&self) -> bool {
        self.running.as_ref().is_some_and(|handle| !handle.waits_for_user())
    }

    pub fn is_done(&self) -> bool {
        self.closed.is_some() && self.running.is_none() && self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send(schedule: &mut Schedule, lines: &[&str]) {
        for line in lines {
            schedule.receive(Command::parse(line), line.len(), Instant::now());
        }
    }

    fn begin_next(schedule: &mut Schedule) -> CommandHandle {
        let (command, handle) = schedule.next().unwrap();
        assert!(matches!(command, Command::Go(_)), "{command:?}");
        schedule.begin(handle.clone());
        handle
    }

    /// With a scan of the queue for each command, this would take hours.
    #[test]
    fn a_long_backlog_keeps_each_signal_and_ping_in_its_place() {
        const SEARCHES: usize = 200_000;
        let mut schedule = Schedule::default();
        for _ in 0..SEARCHES {
            send(&mut schedule, &["go ponder", "ponderhit", "stop", "isready"]);
        }
        send(&mut schedule, &["go ponder"]);
        for _ in 0..SEARCHES {
            let signals = begin_next(&mut schedule).signals;
            assert!(signals.is_stopped() && !signals.is_pondering() && schedule.next().is_none());
            schedule.end();
            assert!(matches!(schedule.next(), Some((Command::IsReady, _))));
        }
        assert!(begin_next(&mut schedule).waits_for_user());
        assert_eq!(schedule.waiting_bytes, 0);
    }

    #[test]
    fn a_full_queue_lets_a_limited_search_finish_and_stops_an_endless_one() {
        for (go, is_endless) in [("go depth 99", false), ("go infinite", true)] {
            let mut schedule = Schedule::default();
            send(&mut schedule, &[go]);
            let signals = begin_next(&mut schedule).signals;
            while !schedule.is_full() {
                assert!(!schedule.break_deadlock());
                send(&mut schedule, &["ucinewgame"]);
            }
            assert!(schedule.waiting.len() <= MAX_WAITING_BYTES / COMMAND_BYTES);
            assert_eq!((schedule.break_deadlock(), signals.is_stopped()), (is_endless, is_endless));
            assert!(!schedule.break_deadlock());
        }
    }
}
