//! Iterative deepening, and the decision to stop.

use std::cmp::Reverse;
use std::mem;

use super::Role;
use super::aspiration::initial_margin;
use crate::chess::{FIFTY_MOVE_PLIES, Position};
use crate::params;
use crate::score::{self, DRAW, INFINITE, MAX_PLY, Score};
use crate::search::control::Stopped;
use crate::search::searcher::Searcher;
use crate::search::{Analysis, Driver, Observer, Progress, PvLine};
use crate::time::Confidence;

const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;
/// How far to look for a sound move among those that all draw by the fifty-move rule.
const PLAY_ON_DEPTH: i32 = 8;

/// How the best line has behaved over the iterations.
#[derive(Default)]
struct Trend {
    stability: u32,
    average_score: Option<Score>,
    best_move_changes: f64,
}

impl<O: Observer> Searcher<'_, O> {
    pub(in crate::search) fn iterative_deepening(&mut self) -> Analysis {
        let mut lines = self.job.resumed.clone();
        if !self.job.root_moves.is_empty() && self.iterate(&mut lines).is_err() {
            self.adopt_unfinished_line(&mut lines);
        }
        if self.role.is_main() {
            self.job.control.finish();
        }
        self.counter.retire();
        self.job.analysis(lines)
    }

    /// Keeps the result of the last complete iteration in `lines`.
    fn iterate(&mut self, lines: &mut Vec<PvLine>) -> Result<(), Stopped> {
        let job = self.job;
        let last_depth = job.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut trend = Trend::default();
        let mut depth = lines.first().map_or(0, |line| line.depth);
        let mut previous =
            if depth > 0 { lines.clone() } else { self.rank_moves_as_if_play_went_on(last_depth) };
        if depth > 0 && self.has_found_wanted_mate(&lines[0]) {
            return Ok(());
        }
        while depth < last_depth {
            if let Role::Main { report } = self.role
                && depth > 0
            {
                report(Progress::Deepened(
                    job.analysis_after(self.counter.totals(), lines.clone()),
                ));
            }
            depth = self.next_depth(depth).min(last_depth);
            self.counter.may_stop = depth > 1 || !self.role.is_main();
            self.counter.poll()?;
            self.observer.iteration_started(depth);
            *lines = self.search_lines(job.game.position(), depth, &previous)?;

            if self.has_found_wanted_mate(&lines[0]) {
                job.control.finish();
                break;
            }
            if let Role::Main { .. } = self.role {
                job.control.set_main_depth(depth);
                if depth == last_depth || self.has_searched_enough(&lines[0]) {
                    break;
                }
            }
            let confidence = self.assess(&mut trend, &lines[0], previous.first());
            if job.control.vote_to_stop(self.role.thread_index(), confidence) {
                job.control.finish();
                break;
            }
            previous.clone_from(lines);
        }
        Ok(())
    }

    fn next_depth(&self, depth: i32) -> i32 {
        match self.role {
            Role::Main { .. } => depth + 1,
            Role::Helper { variation, .. } => {
                depth.max(self.counter.main_depth() + variation.depth) + 1
            }
        }
    }

    /// One iteration: the best line, then the best of the other moves, and so on for MultiPV.
    fn search_lines(
        &mut self,
        root: &Position,
        depth: i32,
        previous: &[PvLine],
    ) -> Result<Vec<PvLine>, Stopped> {
        self.root_depth = depth;
        self.consider_mate_search(previous.first());
        let mut lines = Vec::new();
        for _ in 0..self.job.line_count() {
            self.selective_depth = 0;
            let guess = self.root.begin_line(&lines, previous).map(|line| line.score);
            let line = match self.job.settings.driver {
                Driver::Mtdf if depth > 1 => self.mtdf(root, guess.unwrap_or(DRAW)),
                Driver::Sss if depth > 1 => self.mtdf(root, INFINITE),
                _ => self.aspiration_search(
                    root,
                    guess.unwrap_or(DRAW),
                    initial_margin(depth, guess) + self.role.variation().window,
                ),
            }?;
            lines.push(self.search_lower_ranks_for_mate(root, line)?);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        Ok(lines)
    }

    /// At the fifty-move limit every quiet move draws, and the first one searched would be played,
    /// however bad if nobody claims. So a short search without the rule decides which goes first.
    fn rank_moves_as_if_play_went_on(&mut self, last_depth: i32) -> Vec<PvLine> {
        let root = self.job.game.position();
        let mut lines = Vec::new();
        if root.halfmove_clock() >= FIFTY_MOVE_PLIES - 1 {
            for depth in 1..=PLAY_ON_DEPTH.min(last_depth) {
                self.counter.may_stop = depth > 1 || !self.role.is_main();
                let Ok(deeper) = self.search_lines(&root.with_fresh_clock(), depth, &lines) else {
                    break;
                };
                lines = deeper;
            }
            self.root.best_so_far = None;
        }
        lines
    }

    /// A move that has overtaken the old best in an unfinished iteration is the better one to
    /// play. If it has only failed high, it keeps the last exact score, since bounds are never
    /// reported. A mate, found or lost, must wait for a whole iteration.
    fn adopt_unfinished_line(&mut self, lines: &mut [PvLine]) {
        let [best] = lines else { return };
        if score::is_decisive(best.score) {
            return;
        }
        if let Some(line) =
            self.root.best_so_far.take().filter(|line| !score::is_decisive(line.score))
        {
            *best = line;
        }
        if let Some(mv) = self.root.first_to_try.filter(|&mv| mv != best.first_move()) {
            best.moves = vec![mv];
        }
    }

    fn has_found_wanted_mate(&self, best: &PvLine) -> bool {
        let (wanted, found) = (self.job.limits.mate, score::moves_to_mate(best.score));
        wanted.zip(found).is_some_and(|(wanted, found)| found.abs() <= wanted)
    }

    fn assess(
        &mut self,
        trend: &mut Trend,
        best: &PvLine,
        previous: Option<&PvLine>,
    ) -> Confidence {
        let is_unchanged = previous.is_some_and(|line| line.first_move() == best.first_move());
        trend.stability = if is_unchanged { trend.stability + 1 } else { 0 };
        let average = trend.average_score.unwrap_or(best.score);
        trend.average_score = Some((2 * average + best.score) / 3);
        trend.best_move_changes =
            trend.best_move_changes / 2.0 + f64::from(mem::take(&mut self.root.changes));
        Confidence {
            best_move_changes: trend.best_move_changes,
            drop_since_last_move: self.last_moves_score.map_or(0, |last| last - best.score),
            stability: trend.stability,
            score_drop: average - best.score,
            best_move_share: self.root.share_of_nodes(best.first_move()),
        }
    }

    fn has_searched_enough(&self, best: &PvLine) -> bool {
        let (job, control) = (self.job, &self.job.control);
        // A forced move is still searched a little, for the sake of a score and a ponder move.
        let is_forced = job.root_moves.len() == 1 && best.depth >= params::time_forced_move_depth();
        let is_settled_mate = score::is_mate(best.score)
            && best.depth
                >= 2 * score::plies_to_end(best.score) + params::time_mate_confirmation_depth();
        job.limits.soft_nodes.is_some_and(|limit| self.counter.totals().nodes >= limit)
            || (is_forced || is_settled_mate) && control.is_on_the_clock()
    }
}
