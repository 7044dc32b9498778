//! Whether a move is an inaccuracy, a mistake or a blunder, and how to say why.

use super::loss::Loss;
use crate::chess::Position;
use crate::formats::pgn::Glyph;
use crate::score::{self, Score};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The winning chances that a move must give away to earn it.
    pub const fn threshold(self) -> f64 {
        [0.05, 0.10, 0.15][self as usize]
    }

    pub fn glyph(self) -> Glyph {
        [Glyph::DUBIOUS, Glyph::MISTAKE, Glyph::BLUNDER][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub severity: Severity,
    /// The length of the mate that the best move gives.
    pub missed_mate: Option<i32>,
    /// The length of the mate that the opponent now has.
    pub allowed_mate: Option<i32>,
    /// Unless it is too small for a mark of its own.
    loss: Option<Loss>,
}

impl Verdict {
    /// `None` for a good enough move. Both scores are the mover's, in `position`.
    pub fn of(best: Score, played: Score, position: &Position) -> Option<Self> {
        // A slower win is no fault, unless the game could have ended at once.
        let missed_mate = score::moves_to_mate(best)
            .filter(|&moves| moves > 0 && played < best && (moves == 1 || !score::is_win(played)));
        let allowed_mate = score::moves_to_mate(-played)
            .filter(|_| score::is_loss(played) && !score::is_loss(best));
        let loss = Loss::between(best, played, position);
        let by_loss = Severity::ALL.into_iter().rfind(|it| loss.chances() >= it.threshold());
        let severity = by_loss.or(missed_mate.or(allowed_mate).map(|_| Severity::Inaccuracy))?;
        Some(Self { severity, missed_mate, allowed_mate, loss: by_loss.map(|_| loss) })
    }

    /// Such as `Blunder. Allows mate in 1. Winning chances fall from 51% to 0%. Qe7 was best.`
    pub fn in_words(&self, best_move: &str) -> String {
        let mut sentences = vec![self.severity.name().to_owned()];
        sentences.extend(self.missed_mate.map(|moves| format!("Misses mate in {moves}")));
        sentences.extend(self.allowed_mate.map(|moves| format!("Allows mate in {moves}")));
        sentences.extend(self.loss.map(|loss| {
            let (before, after) = (100.0 * loss.chances_before, 100.0 * loss.chances_after);
            format!("Winning chances fall from {before:.0}% to {after:.0}%")
        }));
        format!("{}. {best_move} was best.", sentences.join(". "))
    }
}

/// Whether a comment is the work of `in_words` and of nobody else, so that it may be replaced.
pub fn is_verdict(comment: &str) -> bool {
    const REASONS: [&str; 3] =
        ["Misses mate in ", "Allows mate in ", "Winning chances fall from % to %"];
    let text = comment.replace(|letter: char| letter.is_ascii_digit(), "");
    let sentences: Vec<&str> = text.trim().split(". ").collect();
    let [name, reasons @ .., advice] = &sentences[..] else { return false };
    Severity::ALL.iter().any(|severity| severity.name() == *name)
        && !reasons.is_empty()
        && reasons.iter().all(|reason| REASONS.contains(reason))
        && advice.strip_suffix(" was best.").is_some_and(|best_move| !best_move.contains(' '))
}
