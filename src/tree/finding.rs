//! What a search found.

use super::record::Step;
use crate::score::Score;

pub struct Finding {
    pub score: Score,
    /// The principal variation. Empty if the game is over.
    pub pv: Vec<Step>,
}
