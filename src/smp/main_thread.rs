//! The main thread's part of a search: search, stop the helpers, and report the result.

use crossbeam::channel::Receiver;

use super::vote;
use crate::search::{Analysis, Job, Progress, PvLine, Role, Unobserved, Worker};

#[derive(Clone, Debug)]
pub enum Event {
    Progress(Progress),
    /// Always the last event of a search. The first move of the first line is the one to play.
    Finished(Analysis),
}

/// A helper's index, by which the vote breaks ties, and its best line.
pub type HelpersLine = (usize, PvLine);

/// Called on the main search thread.
pub type Listener = Box<dyn Fn(Event) + Send>;

pub fn search(
    worker: &mut Worker,
    job: &Job,
    helpers_lines: &Receiver<HelpersLine>,
    listener: &Listener,
) -> Analysis {
    let report = |progress| listener(Event::Progress(progress));
    let mut lines = worker.search(job, Role::Main { report: &report }, &mut Unobserved).lines;
    // The channel closes when the last helper has finished.
    let mut helpers_lines: Vec<HelpersLine> = helpers_lines.iter().collect();
    helpers_lines.sort_by_key(|&(index, _)| index);
    let helpers_lines = helpers_lines.into_iter().map(|(_, line)| line);
    vote::choose_best_thread(&mut lines, helpers_lines, job.limits.depth.is_some());

    let signals = &job.control.signals;
    if signals.must_hold_answer(job.limits.infinite) {
        report(Progress::Deepened(job.analysis(lines.clone())));
        signals.wait_until_answer_is_due(job.limits.infinite);
    }
    job.analysis(lines)
}
