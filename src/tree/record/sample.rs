//! The nodes that a picture shows: as many as fit, nearest the root first.

use super::Node;
use crate::chess::{Move, Position};
use crate::search::PruneRule;

pub struct Drawn {
    pub node: Node,
    /// `None` in a synthetic tree.
    pub position: Option<Position>,
    pub pruned: Vec<(Move, PruneRule)>,
}

pub struct Sample {
    /// By the number of ancestors. Only the last can lack nodes, so each node's parent is here too.
    levels: Vec<Vec<Drawn>>,
    room: usize,
}

impl Sample {
    pub fn new(room: usize) -> Self {
        Self { levels: Vec::new(), room }
    }

    /// When there is no room, a node takes the place of a deeper one.
    pub fn offer(
        &mut self,
        level: usize,
        node: &Node,
        position: Option<&Position>,
        pruned: Vec<(Move, PruneRule)>,
    ) {
        if self.room > 0 {
            self.room -= 1;
        } else {
            let mut deeper = self.levels.iter_mut().skip(level + 1).rev();
            if deeper.find_map(Vec::pop).is_none() {
                return;
            }
        }
        if self.levels.len() <= level {
            self.levels.resize_with(level + 1, Vec::new);
        }
        self.levels[level].push(Drawn { node: *node, position: position.cloned(), pruned });
    }

    /// The first `most` nodes, each after its parent and its elder siblings.
    pub fn nearest(&self, most: usize) -> Vec<&Drawn> {
        self.levels.iter().flatten().take(most).collect()
    }
}
