//! Scores, always from the side to move, and the ranges that mark proven results.

/// In the evaluation's own units; `eval::wdl` converts to centipawns.
pub type Score = i32;

/// No line is searched beyond this many plies from the root.
pub const MAX_PLY: usize = 246;

pub const DRAW: Score = 0;
pub const MATE: Score = 32_000;
/// Beyond every real score.
pub const INFINITE: Score = MATE + 1;
/// The score of the most distant mate.
const MIN_MATE: Score = MATE - 2 * MAX_PLY as Score;
const TABLEBASE_WIN: Score = MIN_MATE - 1;
/// The lowest score that is a proven win, by mate or by tablebase.
pub const MIN_WIN: Score = TABLEBASE_WIN - 2 * MAX_PLY as Score;
/// No static evaluation goes beyond this.
pub const MAX_EVAL: Score = 20_000;

pub const fn mate_at(ply: usize) -> Score {
    MATE - ply as Score
}

pub const fn mated_at(ply: usize) -> Score {
    -mate_at(ply)
}

pub const fn tablebase_win_at(ply: usize) -> Score {
    TABLEBASE_WIN - ply as Score
}

pub const fn is_win(score: Score) -> bool {
    score >= MIN_WIN
}

pub const fn is_loss(score: Score) -> bool {
    is_win(-score)
}

/// Whether the score is a proven win or loss, and so no estimate to add margins to.
pub const fn is_decisive(score: Score) -> bool {
    is_win(score.abs())
}

pub const fn is_mate(score: Score) -> bool {
    score.abs() >= MIN_MATE
}

/// For a decisive score, the plies to the mate or to the tablebase position.
pub const fn plies_to_end(score: Score) -> i32 {
    (if is_mate(score) { MATE } else { TABLEBASE_WIN }) - score.abs()
}

/// The moves to mate as UCI counts them: negative when the side to move is mated.
pub const fn moves_to_mate(score: Score) -> Option<i32> {
    if is_mate(score) { Some((plies_to_end(score) + 1) / 2 * score.signum()) } else { None }
}

/// A root score as the opponent has it once the move is made, when a mate is one ply nearer.
pub const fn after_move(score: Score) -> Score {
    -score - if is_mate(score) { score.signum() } else { 0 }
}

/// Undoes `after_move`.
pub const fn before_move(score: Score) -> Score {
    -score + if is_mate(score) { score.signum() } else { 0 }
}

/// What a search has shown about a position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is at most the score.
    Upper = 1,
    /// The value is at least the score.
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a fail-soft search of the window from `alpha` to `beta` shows by returning `score`.
    pub const fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether `score`, with this bound, shows on which side of `threshold` the value lies.
    pub const fn settles(self, score: Score, threshold: Score) -> bool {
        let needed = if score >= threshold { Self::Lower } else { Self::Upper };
        self as u8 & needed as u8 != 0
    }
}
