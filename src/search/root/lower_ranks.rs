//! Mate scores at a root whose moves the tablebases have ranked.

use super::aspiration::initial_margin;
use crate::chess::Position;
use crate::score;
use crate::search::control::Stopped;
use crate::search::searcher::Searcher;
use crate::search::{Observer, PvLine};

impl<O: Observer> Searcher<'_, O> {
    /// The ranks follow the fifty-move count and not the distance to mate, so a move of lower rank
    /// may hold out longer or mate sooner. Wherever mate is at stake, those are searched too.
    pub(super) fn search_lower_ranks_for_mate(
        &mut self,
        root: &Position,
        line: PvLine,
    ) -> Result<PvLine, Stopped> {
        let is_mate = score::is_mate(line.score);
        if !(is_mate || self.job.limits.mate.is_some()) || !self.root.admit_lower_ranks() {
            return Ok(line);
        }
        let of_all =
            self.aspiration_search(root, line.score, initial_margin(self.root_depth, None));
        // Nothing of an unfinished search may be played: its move may give the result away.
        (self.root.first_to_try, self.root.best_so_far) = (Some(line.first_move()), None);
        let of_all = of_all?;
        let is_better = of_all.score > line.score && (is_mate || score::is_mate(of_all.score));
        Ok(if is_better { of_all } else { line })
    }
}
