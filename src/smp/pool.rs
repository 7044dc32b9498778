//! The persistent threads. Each owns a worker and sleeps until it is given an order.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{self, Receiver, Sender};
use crossbeam::sync::WaitGroup;

use super::{stagger, vote};
use crate::eval::Evaluation;
use crate::memory::{self, MEGABYTE, Pages};
use crate::search::{Analysis, Job, Line, Progress, Role, STACK_BYTES, Unobserved, Worker};

/// The address space that must be free for one more thread, its allocator and the search itself.
const HEADROOM: usize = 256 * MEGABYTE;

#[derive(Clone, Debug)]
pub enum Event {
    Progress(Progress),
    /// Always the last event of a search. The first move of the first line is the one to play.
    Finished(Analysis),
}

/// Called on the main search thread.
pub type Listener = Box<dyn Fn(Event) + Send>;

enum Order {
    Lead { job: Arc<Job>, helpers_lines: Receiver<Line>, listener: Listener },
    Help { summons: Summons, index: usize },
    Reset { evaluation: Evaluation, done: WaitGroup },
}

/// Passes from helper to helper, each waking two more. With more threads than cores, a thread that
/// woke them all would queue behind each in turn, and could not hear `stop` for many seconds.
#[derive(Clone)]
struct Summons {
    job: Arc<Job>,
    /// The orders of each thread that takes part.
    team: Arc<[Sender<Order>]>,
    /// Last, so that it is dropped last: the main thread reports once every copy is gone.
    best_line: Sender<Line>,
}

impl Summons {
    fn wake(&self, index: usize) {
        if let Some(orders) = self.team.get(index).filter(|_| !self.job.control.must_stop()) {
            give(orders, Order::Help { summons: self.clone(), index });
        }
    }

    fn pass_on_from(&self, index: usize) {
        self.wake(2 * index);
        self.wake(2 * index + 1);
    }

    fn answer(self, worker: &mut Worker, index: usize) {
        self.pass_on_from(index);
        let role = Role::Helper { index, lead: stagger::lead(index) };
        if let Some(line) = worker.search(&self.job, role, &mut Unobserved).lines.into_iter().next()
        {
            let _ = self.best_line.send(line);
        }
    }
}

struct Member {
    orders: Sender<Order>,
    thread: JoinHandle<()>,
}

/// The first member is the main thread.
#[derive(Default)]
pub struct Pool {
    members: Vec<Member>,
}

impl Pool {
    pub fn threads(&self) -> usize {
        self.members.len()
    }

    /// Keeps the threads that it has if more cannot be started.
    pub fn resize(&mut self, threads: usize, evaluation: &Evaluation) -> io::Result<()> {
        let before = self.threads();
        if threads > before + 1 {
            memory::check_available(((threads - before) * Worker::BYTES) as u64, 0)?;
        }
        let grown = (before..threads).try_for_each(|_| self.recruit(evaluation));
        self.dismiss_from(if grown.is_ok() { threads } else { before });
        reset(self.members.get(before..).unwrap_or_default(), evaluation);
        grown
    }

    fn recruit(&mut self, evaluation: &Evaluation) -> io::Result<()> {
        let worker = Worker::new(evaluation.clone())?;
        // A thread that runs out of address space as it starts would abort the process.
        drop(Pages::<u8>::zeroed(if self.members.is_empty() { STACK_BYTES } else { HEADROOM })?);
        let (orders, inbox) = channel::unbounded();
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        self.members.push(Member { orders, thread: builder.spawn(move || serve(worker, &inbox))? });
        Ok(())
    }

    fn dismiss_from(&mut self, index: usize) {
        // Dropping a member's channel ends its thread. All are dropped before any is waited for.
        let threads: Vec<_> = self.members.drain(index..).map(|member| member.thread).collect();
        for thread in threads {
            let _ = thread.join();
        }
    }

    /// Makes every worker forget its histories and use `evaluation`.
    pub fn reset(&self, evaluation: &Evaluation) {
        reset(&self.members, evaluation);
    }

    /// Returns at once. The search before it must have finished.
    pub fn start(&self, job: Job, listener: Listener) {
        let job = Arc::new(job);
        let (best_line, helpers_lines) = channel::unbounded();
        let team = self.members.iter().take(job.control.threads());
        let team = team.map(|member| member.orders.clone()).collect();
        give(
            &self.members[0].orders,
            Order::Lead { job: Arc::clone(&job), helpers_lines, listener },
        );
        Summons { job, team, best_line }.wake(1);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.dismiss_from(0);
    }
}

fn give(orders: &Sender<Order>, order: Order) {
    orders.send(order).expect("a thread lives as long as its channel");
}

fn reset(members: &[Member], evaluation: &Evaluation) {
    let done = WaitGroup::new();
    for member in members {
        give(&member.orders, Order::Reset { evaluation: evaluation.clone(), done: done.clone() });
    }
    done.wait();
}

fn serve(mut worker: Worker, inbox: &Receiver<Order>) {
    for order in inbox {
        // Each job is dropped before the report, so that the table can be freed right after it.
        match order {
            Order::Lead { job, helpers_lines, listener } => {
                let analysis = lead(&mut worker, &job, &helpers_lines, &listener);
                drop(job);
                listener(Event::Finished(analysis));
            }
            Order::Help { summons, index } => summons.answer(&mut worker, index),
            Order::Reset { evaluation, done } => {
                worker.set_evaluation(evaluation);
                worker.reset();
                drop(done);
            }
        }
    }
}

/// The main thread's part: search, stop the helpers, and pick the move.
fn lead(
    worker: &mut Worker,
    job: &Job,
    helpers_lines: &Receiver<Line>,
    listener: &Listener,
) -> Analysis {
    let report = |progress| listener(Event::Progress(progress));
    let own = worker.search(job, Role::Main { report: &report }, &mut Unobserved);
    job.control.finish();

    let mut lines = own.lines;
    // The channel closes when the last helper has finished.
    let ballots: Vec<Line> = lines.first().cloned().into_iter().chain(helpers_lines).collect();
    // A fixed depth and several lines are the main thread's to deliver, unless a mate is known.
    let is_free_choice = job.limits.depth.is_none() && lines.len() == 1;
    let chosen = if is_free_choice { vote::elect(&ballots) } else { vote::proven(&ballots) };
    if let Some(chosen) = chosen.filter(|&chosen| is_free_choice || chosen.score > lines[0].score) {
        promote(&mut lines, chosen);
    }

    let signals = &job.control.signals;
    if signals.must_hold_answer(job.limits.infinite) {
        report(Progress::Deepened(Analysis::new(job, lines.clone())));
        signals.wait_for_leave_to_answer(job.limits.infinite);
    }
    Analysis::new(job, lines)
}

/// Puts `chosen` first, in place of the line with the same move or else of the last one. It takes
/// the group's depth, because GUIs drop a line whose depth falls or differs from its fellows'.
fn promote(lines: &mut [Line], chosen: &Line) {
    let depth = if lines.len() == 1 { lines[0].depth.max(chosen.depth) } else { lines[0].depth };
    let same_move = lines.iter().position(|line| line.first_move() == chosen.first_move());
    let displaced = same_move.unwrap_or(lines.len() - 1);
    lines[..=displaced].rotate_right(1);
    lines[0] = Line { depth, ..chosen.clone() };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Position};
    use crate::search::{Limits, Settings};
    use crate::tt::Table;

    #[test]
    fn a_summons_reaches_each_helper_once_and_no_thread_wakes_more_than_two() {
        let (game, table) = (Game::new(Position::start()), Arc::new(Table::new(1).unwrap()));
        let job = Arc::new(Job::alone(game, Limits::default(), Settings::default(), table));
        let (team, inboxes): (Vec<_>, Vec<_>) = (0..1000).map(|_| channel::unbounded()).unzip();
        let waiting = || inboxes.iter().map(Receiver::len).sum::<usize>();
        let first = Summons { job, team: team.into(), best_line: channel::unbounded().0 };
        first.wake(1);
        for (place, inbox) in inboxes.iter().enumerate().skip(1) {
            let Ok(Order::Help { summons, index }) = inbox.try_recv() else { panic!("{place}") };
            let before = waiting();
            summons.pass_on_from(index);
            assert!(index == place && waiting() <= before + 2);
        }
        first.job.control.signals.stop();
        first.wake(1);
        assert_eq!(waiting(), 0);
    }
}
