//! The words that both pictures use.

use std::collections::HashMap;

use crate::chess::Position;
use crate::score::{self, INFINITE, Score};
use crate::search::{NodeType, Reason};
use crate::tree::Explanation;
use crate::tree::record::{Drawn, Ending, Step};

/// A step's name in the position that it is taken from.
pub fn step_name(step: Step, from: Option<&Position>) -> String {
    let san = |mv| from.map(|position| position.to_san(mv)).unwrap_or_default();
    match step {
        Step::Root => "root".to_owned(),
        Step::Move(mv) => san(mv),
        Step::NullMove => "null move".to_owned(),
        Step::Branch(branch) => format!("branch {branch}"),
        Step::Without(mv) => format!("singular test of {}", san(mv)),
        Step::Razoring => "razoring test".to_owned(),
        Step::Verification => "null-move verification".to_owned(),
    }
}

/// Mates are in plies from the root.
fn score_text(score: Score) -> String {
    let sign = if score < 0 { "-" } else { "" };
    match score.abs() {
        INFINITE.. => format!("{sign}∞"),
        _ if score::is_mate(score) => format!("{sign}M{}", score::plies_to_end(score)),
        _ => score.to_string(),
    }
}

impl Drawn {
    pub(super) fn window(&self) -> String {
        format!("({}, {})", score_text(self.node.args.alpha), score_text(self.node.args.beta))
    }

    pub(super) fn bounded_score(&self) -> String {
        let relation = match self.node.actual_type() {
            NodeType::Pv => "=",
            NodeType::Cut => "≥",
            NodeType::All => "≤",
        };
        format!("{relation} {}", score_text(self.node.score))
    }

    pub(super) fn reason(&self) -> String {
        let text = match (self.node.cutoff, self.node.ending) {
            (Some(cutoff), _) => {
                let name = step_name(cutoff.step, self.position.as_ref());
                format!("cutoff by {name} (move {}, {})", cutoff.number, cutoff.supplier)
            }
            (None, Ending::Search(Reason::Searched)) => match self.node.actual_type() {
                NodeType::Pv => "value inside the window".to_owned(),
                NodeType::Cut => "score reached beta".to_owned(),
                NodeType::All => "no move beat alpha".to_owned(),
            },
            (None, Ending::Search(Reason::Table)) => "answered by the table".to_owned(),
            (None, Ending::Horizon) => "evaluated".to_owned(),
            (None, ending) => ending.to_string(),
        };
        text.replace('_', " ")
    }
}

/// The nodes of one picture.
pub struct Scene<'a> {
    pub nodes: Vec<&'a Drawn>,
    /// Indices into `nodes`, by id.
    indices: HashMap<u64, usize>,
    searched: u64,
}

impl<'a> Scene<'a> {
    pub fn new(explanation: &'a Explanation, most: usize) -> Self {
        let nodes = explanation.sample.nearest(most);
        let indices = nodes.iter().zip(0..).map(|(drawn, index)| (drawn.node.id, index)).collect();
        Self { nodes, indices, searched: explanation.report.statistics.nodes }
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
