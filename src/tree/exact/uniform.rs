//! Synthetic trees in which every node has the same number of moves, as in the textbooks.

use super::GameTree;
use crate::score::Score;
use crate::tree::record::{Spot, Supplier, mix};

/// The values of the worst tree double with each ply, and must stay below the mate scores.
pub const MAX_UNIFORM_DEPTH: i32 = 14;
const MAX_GAP: u64 = 1_000;
const MAX_VALUE: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The best move is always first
    Best,
    /// The leaves have independent random values
    Random,
    /// The best move is always last, and no earlier one reaches beta
    Worst,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Uniform {
    pub branching: u8,
    pub order: Order,
    pub seed: u64,
}

impl Uniform {
    pub(in crate::tree) fn tree(self) -> UniformTree {
        UniformTree { shape: self, line: vec![Node { key: mix(self.seed, 0), value: 0 }] }
    }
}

#[derive(Clone, Copy)]
struct Node {
    key: u64,
    value: Score,
}

/// Nodes are made as they are reached, so the tree takes no memory.
pub struct UniformTree {
    shape: Uniform,
    line: Vec<Node>,
}

impl UniformTree {
    fn node(&self) -> Node {
        self.line[self.line.len() - 1]
    }
}

impl GameTree for UniformTree {
    /// A move's place among its siblings, from 1.
    type Move = u8;

    const REWARDS_DEEPENING: bool = false;

    fn spot(&self) -> Spot<'_> {
        Spot::Synthetic { moves: self.shape.branching }
    }

    fn moves(&self, _tt_move: Option<u8>, _depth: i32) -> Vec<(u8, Supplier)> {
        (1..=self.shape.branching).map(|branch| (branch, Supplier::Given)).collect()
    }

    fn play(&mut self, branch: u8) {
        let Node { key, value } = self.node();
        let key = mix(key, branch.into());
        let value = match self.shape.order {
            Order::Random => (key % (2 * MAX_VALUE + 1)) as Score - MAX_VALUE as Score,
            Order::Best if branch > 1 => 1 + (key % MAX_GAP) as Score - value,
            // A mistake costs more than all earlier ones together, so it lies below any beta.
            Order::Worst if branch < self.shape.branching => (1 << (self.line.len() - 1)) - value,
            Order::Best | Order::Worst => -value,
        };
        self.line.push(Node { key, value });
    }

    fn take_back(&mut self) {
        self.line.pop();
    }

    fn evaluate(&mut self) -> Score {
        self.node().value
    }

    fn key(&self) -> u64 {
        self.node().key
    }
}
