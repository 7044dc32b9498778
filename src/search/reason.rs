//! Why a node ended, or a move was pruned. `rookery tree` prints the variants' names, so they are
//! public.

use crate::score::Score;

/// How a node came by its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// Its moves were searched, until a cutoff or to the last.
    Searched,
    Checkmate,
    Stalemate,
    Repetition,
    UpcomingRepetition,
    FiftyMoves,
    InsufficientMaterial,
    /// An ending that is drawn whatever is played.
    KnownDraw,
    MaximumPly,
    MateDistance,
    MateInOne,
    /// A TT cutoff.
    Table,
    Tablebase,
    StandPat,
    Razoring,
    ReverseFutility,
    NullMove,
    ProbCut,
    MultiCut,
}

#[derive(Clone, Copy, Debug)]
pub struct NodeResult {
    pub score: Score,
    pub reason: Reason,
}

impl Reason {
    pub fn gives(self, score: Score) -> NodeResult {
        NodeResult { score, reason: self }
    }
}

/// The rule that pruned a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PruneRule {
    /// LMP: so many moves have failed, or so much likelier ones, that the rest will too.
    LateMove,
    /// Futility pruning: the evaluation is further below alpha than the move could make up.
    Futility,
    /// History pruning: the move keeps failing elsewhere.
    History,
    /// SEE pruning: the move loses more material than the remaining depth could justify.
    Exchange,
}
