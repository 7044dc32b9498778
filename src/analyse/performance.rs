//! How well one player moved, in a game or in many.

use std::fmt;

use super::review::Review;
use super::verdict::Severity;
use crate::chess::Color;

#[derive(Clone, Copy, Default)]
pub struct Performance {
    pub moves: u64,
    /// How many moves earned each `Severity`.
    pub marks: [u64; 3],
    squared_losses: f64,
    lost_centipawns: u64,
}

impl Performance {
    /// White's and Black's.
    pub fn of_game(reviews: &[Review]) -> [Self; 2] {
        Color::ALL.map(|color| {
            let mut performance = Self::default();
            let own = reviews.iter().filter(|review| review.before.side_to_move() == color);
            own.for_each(|review| performance.add(review));
            performance
        })
    }

    pub fn add(&mut self, review: &Review) {
        self.moves += 1;
        self.squared_losses += review.loss.chances().powi(2);
        self.lost_centipawns += u64::from(review.loss.centipawns);
        if let Some(verdict) = review.verdict {
            self.marks[verdict.severity as usize] += 1;
        }
    }

    /// In percent. It halves with each blunder's worth of root-mean-square loss: a plain mean would
    /// let the easy moves of a decided game hide the one that decided it.
    pub fn accuracy(&self) -> f64 {
        let typical_loss = (self.squared_losses / self.moves.max(1) as f64).sqrt();
        100.0 * (-typical_loss / Severity::Blunder.threshold()).exp2()
    }

    /// Average centipawn loss (ACPL).
    pub fn average_loss(&self) -> f64 {
        self.lost_centipawns as f64 / self.moves.max(1) as f64
    }
}

impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (accuracy, loss) = (self.accuracy(), self.average_loss());
        let [inaccuracies, mistakes, blunders] = self.marks;
        write!(f, "accuracy {accuracy:.0}%, average loss {loss:.0} cp, ")?;
        write!(f, "inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}")
    }
}
