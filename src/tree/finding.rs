//! What a search found.

use super::record::Step;
use crate::score::Score;

pub struct Finding {
    pub score: Score,
    /// `None` if the game is over.
    pub best: Option<Step>,
}
