//! What a move gives away, in winning chances and in centipawns.

use crate::chess::Position;
use crate::eval::wdl;
use crate::score::Score;

/// The lead that multiplies a player's odds by e. It is far wider than in the engine's own games,
/// because people lose winning positions.
const SPREAD_CENTIPAWNS: f64 = 270.0;
/// Leads count up to ten pawns, so that one missed mate does not swamp a game's average loss.
const MAX_CENTIPAWNS: i32 = 1000;

/// All for the side that moves. Winning chances are the share of a point to expect, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Loss {
    pub chances_before: f64,
    /// Never above `chances_before`.
    pub chances_after: f64,
    pub centipawns: u32,
}

impl Loss {
    pub fn between(best: Score, played: Score, position: &Position) -> Self {
        let leads = [best.max(played), played].map(|score| wdl::to_centipawns(score, position));
        let [chances_before, chances_after] =
            leads.map(|lead| 1.0 / (1.0 + (-f64::from(lead) / SPREAD_CENTIPAWNS).exp()));
        let [before, after] = leads.map(|lead| lead.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS));
        Self { chances_before, chances_after, centipawns: before.abs_diff(after) }
    }

    pub fn chances(&self) -> f64 {
        self.chances_before - self.chances_after
    }
}
