//! The arguments of a node, and what its phases find out about it.

use super::contexts::Contexts;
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

/// The arguments of one call of the search.
#[derive(Clone, Copy, Debug)]
pub struct SearchArgs {
    pub alpha: Score,
    pub beta: Score,
    /// At zero or below, only qsearch is left.
    pub depth: i32,
    /// The distance from the root.
    pub ply: usize,
    pub expected: NodeType,
    /// The TT move, during the singular search that leaves it out.
    pub excluded: Option<Move>,
}

impl SearchArgs {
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
    pub fn zero_window_child(&self, target: Score, depth: i32, expected: NodeType) -> Self {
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
    pub args: SearchArgs,
    pub contexts: Contexts,
    pub tt_key: u64,
    pub entry: Option<Entry>,
    /// Legal, unlike the entry's own move.
    pub tt_move: Option<Move>,
    /// Whether the position is or has been on a PV.
    pub tt_pv: bool,
    /// `None` in check, where no static evaluation means anything.
    pub eval: Option<StaticEval>,
    /// Whether the evaluation has risen since this side's last move.
    pub improving: bool,
    /// How much the opponent's last move raised this side's evaluation: above zero, the opponent
    /// is worsening. `None` around a check.
    pub eval_delta: Option<Score>,
    pub has_desperado: bool,
    /// The minimum and maximum that the tablebases allow the value to be.
    pub tablebase_bounds: (Score, Score),
}

#[derive(Clone, Copy)]
pub struct StaticEval {
    /// As the evaluator gave it.
    pub raw: Score,
    /// After material scaling.
    pub scaled: Score,
    /// After fifty-move scaling and correction history.
    pub corrected: Score,
    /// The corrected value, or the TT score where that is a better guess.
    pub estimate: Score,
}

impl StaticEval {
    /// The size of the correction. A large one marks a position that the net misjudges.
    pub fn complexity(&self) -> Score {
        (self.corrected - self.scaled).abs()
    }
}

impl<'a> Node<'a> {
    pub fn new(position: &'a Position, args: SearchArgs) -> Self {
        Self {
            position,
            args,
            contexts: Contexts::default(),
            tt_key: 0,
            entry: None,
            tt_move: None,
            tt_pv: args.is_pv(),
            eval: None,
            improving: false,
            eval_delta: None,
            has_desperado: false,
            tablebase_bounds: (-INFINITE, INFINITE),
        }
    }

    /// How far the evaluation is above alpha; `None` in check.
    pub fn eval_over_alpha(&self) -> Option<Score> {
        self.eval.map(|eval| eval.corrected - self.args.alpha)
    }

    /// Zero in check, where there is no eval.
    pub fn complexity(&self) -> Score {
        self.eval.map_or(0, |eval| eval.complexity())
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
