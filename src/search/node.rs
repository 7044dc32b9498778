//! What is asked of a node, what is known at it, and what it answers.

use super::correction::CorrectionKeys;
use crate::chess::{Move, Position};
use crate::score::{Bound, INFINITE, Score};
use crate::tt::Entry;

/// Knuth and Moore's three types of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// Its value lies inside the window. Only these are searched with an open one.
    Pv,
    /// One move is good enough to reach beta.
    Cut,
    /// No move gets above alpha.
    All,
}

impl NodeType {
    /// What the child that is searched first is expected to be.
    pub fn of_first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }

    /// What a later child is expected to be when it is searched to full depth.
    pub fn of_later_child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// One request to search a position.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub alpha: Score,
    pub beta: Score,
    /// At zero or below, only the quiescence search is left.
    pub depth: i32,
    /// The distance from the root.
    pub ply: usize,
    pub expected: NodeType,
    /// A move to leave out, in order to see how good the others are.
    pub excluded: Option<Move>,
}

impl Task {
    /// Asks only whether the value reaches `beta`.
    pub fn zero_window(beta: Score, depth: i32, ply: usize, expected: NodeType) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, expected, excluded: None }
    }

    /// The same window, for the position after a move.
    pub fn child(&self, depth: i32, expected: NodeType) -> Self {
        let (alpha, beta) = (-self.beta, -self.alpha);
        Self { alpha, beta, depth, ply: self.ply + 1, expected, excluded: None }
    }

    /// Asks of the position after a move only whether that move scores at least `target`.
    pub fn scout(&self, target: Score, depth: i32, expected: NodeType) -> Self {
        Self::zero_window(1 - target, depth, self.ply + 1, expected)
    }

    pub fn is_pv(&self) -> bool {
        self.expected == NodeType::Pv
    }

    pub fn is_root(&self) -> bool {
        self.ply == 0
    }
}

/// The facts about a node, gathered once by its first phases.
pub struct Node<'a> {
    pub position: &'a Position,
    /// Alpha rises here as moves improve on it.
    pub task: Task,
    pub table_key: u64,
    pub entry: Option<Entry>,
    /// Legal, unlike the entry's own move.
    pub hash_move: Option<Move>,
    /// Whether the position is or has been on a principal variation.
    pub was_pv: bool,
    /// `None` in check, where no static evaluation means anything.
    pub eval: Option<StaticEval>,
    /// Whether the evaluation has risen since this side's last move.
    pub improving: bool,
    /// How much the opponent's last move raised this side's evaluation. `None` around a check.
    pub windfall: Option<Score>,
    /// The least and the most that the tablebases allow the value to be.
    pub proven: (Score, Score),
}

#[derive(Clone, Copy)]
pub struct StaticEval {
    /// As the evaluator gave it.
    pub raw: Score,
    /// After the fifty-move count and the correction history.
    pub corrected: Score,
    /// The corrected value, or the table's score where that is a better guess.
    pub estimate: Score,
    pub keys: CorrectionKeys,
}

impl StaticEval {
    /// A large correction marks a position that the evaluation does not understand.
    pub fn doubt(&self) -> Score {
        (self.corrected - self.raw).abs()
    }
}

impl<'a> Node<'a> {
    pub fn new(position: &'a Position, task: Task) -> Self {
        Self {
            position,
            task,
            table_key: 0,
            entry: None,
            hash_move: None,
            was_pv: task.is_pv(),
            eval: None,
            improving: false,
            windfall: None,
            proven: (-INFINITE, INFINITE),
        }
    }

    /// How far the evaluation is above alpha; `None` in check.
    pub fn lead(&self) -> Option<Score> {
        self.eval.map(|eval| eval.corrected - self.task.alpha)
    }
}

/// The result of a node's move loop.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// `None` if no move got above alpha.
    pub mv: Option<Move>,
}

impl Best {
    pub fn bound(&self, beta: Score) -> Bound {
        match self.mv {
            _ if self.score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}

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
    MaximumPly,
    MateDistance,
    MateInOne,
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
pub struct Verdict {
    pub score: Score,
    pub reason: Reason,
}

impl Reason {
    pub fn gives(self, score: Score) -> Verdict {
        Verdict { score, reason: self }
    }
}
