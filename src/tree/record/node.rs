//! What is known of one node.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::chess::{Move, Position};
use crate::score::{Bound, Score};
use crate::search::{MoveSource, NodeType, Reason, SearchArgs};

/// How a node is reached from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Root,
    Move(Move),
    NullMove,
    /// A move of a synthetic tree.
    Branch(u8),
    /// The same position without its TT move: the singular search.
    Without(Move),
    /// The same position in qsearch.
    Razoring,
    /// The same position without null moves.
    Verification,
}

impl Step {
    /// The position after a move of chess.
    pub fn play(self, from: Option<&Position>) -> Option<Position> {
        let Self::Move(mv) = self else { return None };
        Some(from?.play(mv))
    }

    /// Tells the moves of one position apart. `None` if the position stays the same.
    pub(super) fn code(self) -> Option<u64> {
        match self {
            Self::Move(mv) => Some(mv.bits().into()),
            Self::Branch(branch) => Some(branch.into()),
            Self::NullMove => Some(0),
            Self::Root | Self::Without(_) | Self::Razoring | Self::Verification => None,
        }
    }
}

impl From<Move> for Step {
    fn from(mv: Move) -> Self {
        Self::Move(mv)
    }
}

impl From<u8> for Step {
    fn from(branch: u8) -> Self {
        Self::Branch(branch)
    }
}

/// What stands at a node.
#[derive(Clone, Copy)]
pub enum Spot<'a> {
    Chess(&'a Position),
    Synthetic { moves: u8 },
}

impl<'a> Spot<'a> {
    pub(super) fn position(self) -> Option<&'a Position> {
        match self {
            Self::Chess(position) => Some(position),
            Self::Synthetic { .. } => None,
        }
    }

    pub(super) fn count_moves(self) -> u64 {
        match self {
            Self::Chess(position) => position.count_legal_moves() as u64,
            Self::Synthetic { moves } => moves.into(),
        }
    }
}

/// How a node came by its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// Exact mode evaluated it at full depth.
    Horizon,
    Search(Reason),
}

/// What put a move in its place in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Supplier {
    Stage(MoveSource),
    LastReply,
    /// A synthetic tree's own order.
    Given,
}

/// A variant's name in snake case, so that whatever the search gains is reported by itself.
pub fn name_of(variant: impl fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(reason) => f.write_str(&name_of(reason)),
            other => f.write_str(&name_of(other)),
        }
    }
}

impl fmt::Display for Supplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stage(MoveSource::GoodNoisy) => f.write_str("capture"),
            Self::Stage(MoveSource::BadNoisy) => f.write_str("losing_capture"),
            Self::Stage(source) => f.write_str(&name_of(source)),
            other => f.write_str(&name_of(other)),
        }
    }
}

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Supplier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cutoff {
    pub step: Step,
    /// The move's place in the order, from 1.
    pub number: i32,
    pub supplier: Supplier,
}

/// The figures behind an early ending.
#[derive(Clone, Copy, Debug)]
pub enum Evidence {
    TtEntry {
        best: Option<Step>,
        depth: i32,
    },
    /// Of RFP, razoring or NMP.
    Margin {
        eval: Score,
        margin: Score,
    },
}

/// One search of one position. A position that is searched again is another node.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Nodes are numbered as they are entered, from 0 in each iteration.
    pub id: u64,
    pub parent: Option<u64>,
    pub step: Step,
    pub args: SearchArgs,
    pub score: Score,
    pub ending: Ending,
    /// The last that was noted, which is that of the ending if the ending has any.
    pub evidence: Option<Evidence>,
    pub cutoff: Option<Cutoff>,
    pub children: u64,
    /// The nodes of its subtree, itself among them.
    pub size: u64,
    /// The node that first reached the same position, if it did so by other moves.
    pub transposes: Option<u64>,
}

impl Node {
    pub fn actual_type(&self) -> NodeType {
        match Bound::of(self.score, self.args.alpha, self.args.beta) {
            Bound::Exact => NodeType::Pv,
            Bound::Lower => NodeType::Cut,
            Bound::Upper => NodeType::All,
        }
    }
}
