//! The lines of recent searches, which a hash file carries beside the TT.
//!
//! A TT alone makes a repeated search only a little cheaper, because PVs are
//! always searched afresh. With its lines, a search goes on from the depth that it had reached.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::chess::Game;
use crate::score;
use crate::search::{Job, PvLine};
use crate::smp::{Event, Listener};

pub(super) const MAX_SEARCHES: usize = 1024;
const MAX_LINES: usize = 16;

pub(super) struct SavedSearch {
    /// From `Job::fingerprint`.
    pub fingerprint: u64,
    pub lines: Vec<PvLine>,
    /// Only these are resumed: within one process, a repeated search starts from depth 1.
    pub is_from_file: bool,
}

/// Oldest first.
#[derive(Default)]
pub struct SavedLines(pub(super) VecDeque<SavedSearch>);

impl SavedLines {
    /// Keeps the lines, unless deeper ones for the same root are known.
    fn record(&mut self, fingerprint: u64, lines: &[PvLine]) {
        let Some(best) = lines.first() else { return };
        let lines = lines[..lines.len().min(MAX_LINES)].to_vec();
        if let Some(known) = self.0.iter_mut().find(|known| known.fingerprint == fingerprint) {
            if known.lines[0].depth <= best.depth {
                known.lines = lines;
            }
            return;
        }
        if self.0.len() == MAX_SEARCHES {
            self.0.pop_front();
        }
        self.0.push_back(SavedSearch { fingerprint, lines, is_from_file: false });
    }

    /// The lines that `job` can go on from; empty if it must start afresh.
    pub fn resume(&self, job: &Job) -> Vec<PvLine> {
        let (fingerprint, count) = (job.fingerprint(), job.line_count());
        let known =
            self.0.iter().find(|known| known.is_from_file && known.fingerprint == fingerprint);
        let is_usable = |line: &PvLine| {
            job.limits.depth.is_none_or(|depth| line.depth <= depth)
                && job.root_moves.contains(&line.first_move())
                && is_true_to(&job.game, line)
        };
        let lines = known.and_then(|known| known.lines.get(..count));
        lines.filter(|lines| lines.iter().all(is_usable)).unwrap_or_default().to_vec()
    }
}

/// Whether the line is legal and, if it claims a mate, gives it.
fn is_true_to(game: &Game, line: &PvLine) -> bool {
    let start = game.position().clone();
    let end = line.moves.iter().try_fold(start, |at, &mv| at.is_legal(mv).then(|| at.play(mv)));
    end.is_some_and(|end| {
        !score::is_mate(line.score)
            || end.is_checkmate() && score::plies_to_end(line.score) == line.moves.len() as i32
    })
}

/// A listener that records the final lines.
pub fn recording(
    saved_lines: Arc<Mutex<SavedLines>>,
    fingerprint: u64,
    listener: Listener,
) -> Listener {
    Box::new(move |event| {
        if let Event::Finished(analysis) = &event {
            saved_lines.lock().record(fingerprint, &analysis.lines);
        }
        listener(event);
    })
}
