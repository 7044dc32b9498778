//! The order in which commands take effect while something is running.
//!
//! Commands wait their turn, except those that the protocol wants heard at once. A `go` gets its
//! signals when it arrives, so a `stop` or `ponderhit` behind it is never lost.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Command;
use crate::chess::Color;
use crate::search::Signals;

/// A script that sends `go perft 5` and `quit` together wants the count first. Later than this,
/// `quit` and `isready` come from someone who is waiting.
const BACKGROUND_WAIT: Duration = Duration::from_secs(2);
/// `go mate` may never find one, so it gets this long once the input has closed.
const MATE_GRACE: Duration = Duration::from_secs(10);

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
    fn waits_for_user(&self) -> bool {
        self.signals.must_hold_answer(self.ending == Ending::OnStop)
    }
}

#[derive(Default)]
pub struct Schedule {
    waiting: VecDeque<(Command, CommandHandle)>,
    running: Option<CommandHandle>,
    /// When the input closed or said `quit`.
    closed: Option<Instant>,
}

impl Schedule {
    pub fn receive(&mut self, command: Command, arrived: Instant) {
        match command {
            _ if self.closed.is_some() => {}
            Command::Stop => self.handles().for_each(|handle| handle.signals.stop()),
            Command::PonderHit => self.handles().for_each(|handle| handle.signals.ponder_hit()),
            Command::Quit => {
                let is_awaited = |handle: &&CommandHandle| {
                    handle.ending == Ending::Background
                        && handle.started.elapsed() < BACKGROUND_WAIT
                };
                self.handles()
                    .filter(|handle| !is_awaited(handle))
                    .for_each(|handle| handle.signals.stop());
                self.close();
            }
            command => {
                let (ending, pondering) = match &command {
                    Command::Go(go) => match go.limits(Color::White) {
                        limits if limits.is_finite() => (Ending::AtLimit, go.ponder),
                        limits if limits.mate.is_some() && !limits.infinite => {
                            (Ending::IfMateIsFound, go.ponder)
                        }
                        _ => (Ending::OnStop, go.ponder),
                    },
                    _ => (Ending::Background, false),
                };
                let handle =
                    CommandHandle { signals: Signals::new(pondering), started: arrived, ending };
                self.waiting.push_back((command, handle));
            }
        }
    }

    /// No more commands will come, so searches that wait for one are stopped.
    pub fn close(&mut self) {
        self.closed.get_or_insert_with(Instant::now);
        self.handles()
            .filter(|handle| handle.waits_for_user())
            .for_each(|handle| handle.signals.stop());
    }

    /// Stops what is running and drops what is waiting.
    pub fn abandon(&mut self) {
        self.waiting.clear();
        self.running.iter().for_each(|handle| handle.signals.stop());
        self.close();
    }

    fn handles(&self) -> impl Iterator<Item = &CommandHandle> {
        self.running.iter().chain(self.waiting.iter().map(|(_, handle)| handle))
    }

    /// The next command that may be carried out now.
    pub fn next(&mut self) -> Option<(Command, CommandHandle)> {
        let Some(running) = &self.running else { return self.waiting.pop_front() };
        let is_out_of_grace = |closed: Instant| closed.max(running.started).elapsed() >= MATE_GRACE;
        if running.ending == Ending::IfMateIsFound && self.closed.is_some_and(is_out_of_grace) {
            running.signals.stop();
        }
        // After `stop`, `readyok` must mean that the commands before it have been carried out.
        let will_end_soon = running.signals.is_stopped()
            || running.ending == Ending::Background && running.started.elapsed() < BACKGROUND_WAIT;
        let is_ping = |(command, _): &(Command, CommandHandle)| matches!(command, Command::IsReady);
        let ping = self.waiting.iter().position(is_ping).filter(|_| !will_end_soon)?;
        self.waiting.remove(ping)
    }

    pub fn begin(&mut self, handle: CommandHandle) {
        self.running = Some(handle);
    }

    pub fn end(&mut self) {
        self.running = None;
        let now = Instant::now();
        self.waiting.iter_mut().for_each(|(_, handle)| handle.started = now);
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
