//! The names of the parts of move ordering, for observers.

/// The parts of move ordering. Play uses them all; an observer can switch each off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// The TT move, or at the root the last iteration's.
    TtMove,
    /// The most valuable victim first, then the least valuable attacker.
    MvvLva,
    /// Captures that lose material go after the quiet moves.
    See,
    CaptureHistory,
    Killers,
    Countermove,
    /// Butterfly history, pawn history and the quiet moves' correction history.
    History,
    Continuation,
    /// What a quiet move attacks, defends and risks.
    PolicyFeatures,
}

/// Why a move came when it did. `rookery tree` prints the variants' names, so they are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveSource {
    Hash,
    GoodNoisy,
    Killer,
    /// A quiet move like any other, which the policy favours for being the countermove.
    Countermove,
    Quiet,
    BadNoisy,
}
