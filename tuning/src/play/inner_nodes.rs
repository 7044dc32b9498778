//! Collects the positions that a game's searches store in their table.

use std::collections::HashMap;

use rookery::internals::chess::Position;
use rookery::internals::search::Observer;
use rookery::internals::tt::Entry;

use crate::data::board::PackedBoard;
use crate::data::record::{InnerNode, is_learnable};

/// Keeps one node for each position: the deepest, and of those the last.
pub struct Collector {
    pub nodes: Vec<InnerNode>,
    pub turn: u16,
    indices: HashMap<PackedBoard, usize>,
    min_depth: i32,
}

impl Collector {
    pub fn new(min_depth: u8) -> Self {
        Self { nodes: Vec::new(), turn: 0, indices: HashMap::new(), min_depth: min_depth.into() }
    }
}

impl Observer for Collector {
    fn stored(&mut self, position: &Position, entry: &Entry) {
        if entry.depth < self.min_depth || !is_learnable(position, entry.best_move, entry.score) {
            return;
        }
        let node = InnerNode {
            board: PackedBoard::new(position),
            score: entry.score as i16,
            bound: entry.bound,
            depth: entry.depth.try_into().unwrap_or(u8::MAX),
            turn: self.turn,
        };
        let index = *self.indices.entry(node.board).or_insert(self.nodes.len());
        match self.nodes.get_mut(index) {
            Some(known) if node.depth >= known.depth => *known = node,
            Some(_) => {}
            None => self.nodes.push(node),
        }
    }
}
