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
    Help { job: Arc<Job>, index: usize, best_line: Sender<Line> },
    Reset { evaluation: Evaluation, done: WaitGroup },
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
        self.members[0].give(Order::Lead { job: Arc::clone(&job), helpers_lines, listener });
        for (index, helper) in self.members.iter().enumerate().take(job.control.threads()).skip(1) {
            if job.control.must_stop() {
                break;
            }
            helper.give(Order::Help { job: Arc::clone(&job), index, best_line: best_line.clone() });
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.dismiss_from(0);
    }
}

impl Member {
    fn give(&self, order: Order) {
        self.orders.send(order).expect("a thread lives as long as its channel");
    }
}

fn reset(members: &[Member], evaluation: &Evaluation) {
    let done = WaitGroup::new();
    for member in members {
        member.give(Order::Reset { evaluation: evaluation.clone(), done: done.clone() });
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
            Order::Help { job, index, best_line } => {
                let role = Role::Helper { index, lead: stagger::lead(index) };
                let lines = worker.search(&job, role, &mut Unobserved).lines;
                drop(job);
                if let Some(line) = lines.into_iter().next() {
                    let _ = best_line.send(line);
                }
            }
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
