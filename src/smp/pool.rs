//! The thread pool. Each owns a worker and sleeps until it is given a command.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{self, Receiver, Sender};
use crossbeam::sync::WaitGroup;

use super::main_thread::{self, Event, HelpersLine, Listener};
use super::{Group, stagger};
use crate::eval::Evaluation;
use crate::search::{Job, Role, STACK_BYTES, SharedHistories, Unobserved, Worker};
use crate::sys::{self, MEGABYTE, Pages, Share, numa};
use crate::tt::TranspositionTable;

/// The address space that must be free for one more thread, its allocator and the search itself.
const HEADROOM: usize = 256 * MEGABYTE;

enum ThreadCommand {
    SearchAsMain { job: Arc<Job>, helpers_lines: Receiver<HelpersLine>, listener: Listener },
    SearchAsHelper { wake_up: WakeUp, index: usize },
    Run { task: Box<dyn FnOnce(&mut Worker) + Send>, done: WaitGroup },
}

/// Passes from helper to helper, each waking two more. With more threads than cores, a thread that
/// woke them all would queue behind each in turn, and could not hear `stop` for many seconds.
#[derive(Clone)]
struct WakeUp {
    job: Arc<Job>,
    /// The commands of each thread that takes part.
    participants: Arc<[Sender<ThreadCommand>]>,
    /// Last, so that it is dropped last: the main thread reports once every copy is gone.
    best_line: Sender<HelpersLine>,
}

impl WakeUp {
    fn wake(&self, index: usize) {
        // A round cannot end without every thread.
        let is_needed = self.job.rounds.is_some() || !self.job.control.must_stop();
        if let Some(commands) = self.participants.get(index).filter(|_| is_needed) {
            send(commands, ThreadCommand::SearchAsHelper { wake_up: self.clone(), index });
        }
    }

    fn pass_on_from(&self, index: usize) {
        self.wake(2 * index);
        self.wake(2 * index + 1);
    }

    fn search(self, worker: &mut Worker, index: usize) {
        self.pass_on_from(index);
        let role = Role::Helper { index, variation: stagger::variation(index) };
        if let Some(line) = worker.search(&self.job, role, &mut Unobserved).lines.into_iter().next()
        {
            let _ = self.best_line.send((index, line));
        }
    }
}

struct SearchThread {
    commands: Sender<ThreadCommand>,
    handle: JoinHandle<()>,
}

#[derive(Default, PartialEq, Eq)]
pub struct Layout {
    pub groups: Vec<Group>,
    /// Within each group. Between nodes, the traffic would cost more than it gives.
    pub shares_histories: bool,
}

/// The first is the main thread.
#[derive(Default)]
pub struct Pool {
    threads: Vec<SearchThread>,
    layout: Layout,
}

impl Pool {
    pub fn new(layout: Layout, evaluation: &Evaluation) -> io::Result<Self> {
        let threads: usize = layout.groups.iter().map(|group| group.threads).sum();
        if threads > 2 {
            sys::check_available((threads * Worker::BYTES) as u64, 0)?;
        }
        let mut pool = Self::default();
        for group in &layout.groups {
            let count = group.threads;
            let shared = layout
                .shares_histories
                .then(|| SharedHistories::new(count).map(Arc::new))
                .transpose()?;
            for index in 0..count {
                let (evaluation, shared) = (evaluation.clone(), shared.clone());
                pool.spawn(group.processors.clone(), move || match shared {
                    Some(shared) => Worker::in_group(evaluation, shared, Share { index, count }),
                    None => Worker::new(evaluation),
                })?;
            }
        }
        pool.layout = layout;
        pool.reset(evaluation);
        Ok(pool)
    }

    /// The thread binds itself before it builds its worker, so that the memory is on its own node.
    fn spawn(
        &mut self,
        processors: Option<Vec<usize>>,
        build: impl FnOnce() -> io::Result<Worker> + Send + 'static,
    ) -> io::Result<()> {
        // A thread that runs out of address space as it starts would abort the process.
        drop(Pages::<u8>::zeroed(if self.threads.is_empty() { STACK_BYTES } else { HEADROOM })?);
        let ((commands, inbox), (report, outcome)) = (channel::unbounded(), channel::bounded(1));
        let run =
            move || match processors.as_deref().map_or(Ok(()), numa::bind).and_then(|()| build()) {
                Ok(worker) => {
                    let _ = report.send(Ok(()));
                    idle_loop(worker, &inbox);
                }
                Err(cause) => drop(report.send(Err(cause))),
            };
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        self.threads.push(SearchThread { commands, handle: builder.spawn(run)? });
        outcome.recv().expect("a new thread reports how it started")
    }

    pub fn threads(&self) -> usize {
        self.threads.len()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    fn is_bound(&self) -> bool {
        self.layout.groups.iter().any(|group| group.processors.is_some())
    }

    /// Makes every worker forget its histories and use `evaluation`.
    pub fn reset(&self, evaluation: &Evaluation) {
        let evaluation = evaluation.clone();
        self.on_every_thread(move |worker, _| {
            worker.set_evaluation(evaluation.clone());
            worker.reset();
        });
    }

    /// Does `work` on every share of the TT. Bound threads do it themselves, which spreads the
    /// pages over their nodes and reaches every processor group of Windows.
    pub fn work_on(&self, tt: &Arc<TranspositionTable>, work: fn(&TranspositionTable, Share)) {
        if self.is_bound() {
            let tt = Arc::clone(tt);
            self.on_every_thread(move |_, share| work(&tt, share));
        } else {
            tt.on_all_cores(work);
        }
    }

    fn on_every_thread(&self, task: impl Fn(&mut Worker, Share) + Clone + Send + 'static) {
        let (done, count) = (WaitGroup::new(), self.threads());
        for (index, thread) in self.threads.iter().enumerate() {
            let task = task.clone();
            let task = Box::new(move |worker: &mut Worker| task(worker, Share { index, count }));
            send(&thread.commands, ThreadCommand::Run { task, done: done.clone() });
        }
        done.wait();
    }

    /// Returns at once. The search before it must have finished.
    pub fn start(&self, job: Arc<Job>, listener: Listener) {
        let (best_line, helpers_lines) = channel::unbounded();
        let participants = self.threads.iter().take(job.control.threads());
        let participants = participants.map(|thread| thread.commands.clone()).collect();
        send(
            &self.threads[0].commands,
            ThreadCommand::SearchAsMain { job: Arc::clone(&job), helpers_lines, listener },
        );
        WakeUp { job, participants, best_line }.wake(1);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Dropping a thread's channel ends it. All are dropped before any is waited for.
        let handles: Vec<_> = self.threads.drain(..).map(|thread| thread.handle).collect();
        for handle in handles {
            let _ = handle.join();
        }
    }
}

fn send(commands: &Sender<ThreadCommand>, command: ThreadCommand) {
    commands.send(command).expect("a thread lives as long as its channel");
}

fn idle_loop(mut worker: Worker, inbox: &Receiver<ThreadCommand>) {
    for command in inbox {
        // Each job is dropped before the report, so that the TT can be freed right after it.
        match command {
            ThreadCommand::SearchAsMain { job, helpers_lines, listener } => {
                let analysis = main_thread::search(&mut worker, &job, &helpers_lines, &listener);
                drop(job);
                listener(Event::Finished(analysis));
            }
            ThreadCommand::SearchAsHelper { wake_up, index } => wake_up.search(&mut worker, index),
            ThreadCommand::Run { task, done } => {
                task(&mut worker);
                drop(done);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Position};
    use crate::search::{Limits, Settings};

    #[test]
    fn a_wake_up_reaches_each_helper_once_and_no_thread_wakes_more_than_two() {
        let (game, table) =
            (Game::new(Position::start()), Arc::new(TranspositionTable::new(1).unwrap()));
        let job = Arc::new(Job::alone(game, Limits::default(), Settings::default(), table));
        let (participants, inboxes): (Vec<_>, Vec<_>) =
            (0..1000).map(|_| channel::unbounded()).unzip();
        let waiting = || inboxes.iter().map(Receiver::len).sum::<usize>();
        let first =
            WakeUp { job, participants: participants.into(), best_line: channel::unbounded().0 };
        first.wake(1);
        for (place, inbox) in inboxes.iter().enumerate().skip(1) {
            let Ok(ThreadCommand::SearchAsHelper { wake_up, index }) = inbox.try_recv() else {
                panic!("{place}")
            };
            let before = waiting();
            wake_up.pass_on_from(index);
            assert!(index == place && waiting() <= before + 2);
        }
        first.job.control.signals.stop();
        first.wake(1);
        assert_eq!(waiting(), 0);
    }
}
