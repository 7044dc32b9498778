//! The nodes of one picture, and which of them are the PV.

use std::collections::HashMap;

use super::caption::step_name;
use crate::tree::Explanation;
use crate::tree::record::{Drawn, Step};

pub struct Scene<'a> {
    pub nodes: Vec<&'a Drawn>,
    /// The indices of the PV's nodes, from a root. They can end before its moves do.
    pub pv: Vec<usize>,
    /// Indices into `nodes`, by id.
    indices: HashMap<u64, usize>,
    searched: u64,
}

impl<'a> Scene<'a> {
    pub fn new(explanation: &'a Explanation, most: usize) -> Self {
        let nodes = explanation.sample.nearest(most);
        let indices = nodes.iter().zip(0..).map(|(drawn, index)| (drawn.node.id, index)).collect();
        let searched = explanation.report.statistics.nodes;
        let scene = Self { nodes, pv: Vec::new(), indices, searched };
        Self { pv: scene.find_pv(explanation), ..scene }
    }

    /// Passes and re-searches walk the PV's moves several times. This is the longest walk on which
    /// every node returned the root's value, and of those the last.
    fn find_pv(&self, explanation: &Explanation) -> Vec<usize> {
        let mut walks: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, Drawn { node, .. }) in self.nodes.iter().enumerate() {
            let ply = node.args.ply;
            let (step, before) = match node.parent {
                None => (Some(&Step::Root), Some(&Vec::new())),
                Some(parent) => (explanation.pv.get(ply.wrapping_sub(1)), walks.get(&parent)),
            };
            let for_root = if ply.is_multiple_of(2) { node.score } else { -node.score };
            if let Some(before) = before
                && step == Some(&node.step)
                && for_root == explanation.report.score
            {
                walks.insert(node.id, [before.as_slice(), &[index]].concat());
            }
        }
        let longest = walks.into_iter().max_by_key(|(id, walk)| (walk.len(), *id));
        longest.map(|(_, walk)| walk).unwrap_or_default()
    }

    pub fn index_of(&self, id: Option<u64>) -> Option<usize> {
        self.indices.get(&id?).copied()
    }

    pub fn name(&self, drawn: &Drawn) -> String {
        let parent = self.index_of(drawn.node.parent).map(|index| self.nodes[index]);
        step_name(drawn.node.step, parent.and_then(|parent| parent.position.as_ref()))
    }

    /// Says so if nodes are left out.
    pub fn omission(&self) -> Option<String> {
        let (shown, searched) = (self.nodes.len() as u64, self.searched);
        (shown < searched).then(|| {
            let missing = searched - shown;
            format!("{shown} of {searched} nodes are drawn; the {missing} deepest are left out.")
        })
    }
}
