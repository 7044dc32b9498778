//! The MTD(f) and SSS* drivers: zero-window searches close in on the value from both sides.

use crate::chess::Position;
use crate::score::{INFINITE, Score};
use crate::search::PvLine;
use crate::search::control::Stopped;
use crate::search::searcher::Searcher;
use crate::search::{NodeType, Observer, SearchArgs};

impl<O: Observer> Searcher<'_, O> {
    /// Starting from `INFINITE` this is SSS*: every pass but the last lowers an upper bound.
    pub(super) fn mtdf(&mut self, root: &Position, mut guess: Score) -> Result<PvLine, Stopped> {
        let (mut lower, mut upper) = (-INFINITE, INFINITE);
        while lower < upper {
            let beta = guess.max(lower + 1);
            let expected =
                if lower == -INFINITE && upper < INFINITE { NodeType::All } else { NodeType::Cut };
            guess =
                self.search(root, SearchArgs::zero_window(beta, self.root_depth, 0, expected))?;
            if guess < beta {
                upper = guess;
            } else {
                lower = guess;
            }
        }
        // Zero windows leave no principal variation. The narrowest open one finds it, and the
        // table makes that cheap.
        self.aspiration_search(root, guess, 1)
    }
}
