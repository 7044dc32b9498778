//! Counts over the nodes of one iteration. They are part of `--json`, under its released keys.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Ending, Node, Supplier, name_of};
use crate::search::{NodeType, PruneRule, Reason};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ByType<T> {
    pub pv: T,
    pub cut: T,
    pub all: T,
}

impl<T> ByType<T> {
    fn of(&mut self, node_type: NodeType) -> &mut T {
        match node_type {
            NodeType::Pv => &mut self.pv,
            NodeType::Cut => &mut self.cut,
            NodeType::All => &mut self.all,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Ply {
    pub nodes: u64,
    #[serde(rename = "quiescence")]
    pub qsearch: u64,
    #[serde(flatten)]
    pub actual: ByType<u64>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Iteration {
    pub depth: i32,
    pub nodes: u64,
    /// How often the root was searched.
    pub passes: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct Cutoffs {
    pub total: u64,
    pub on_first_move: u64,
    pub by_heuristic: BTreeMap<Supplier, u64>,
}

impl Cutoffs {
    pub fn first_move_share(&self) -> Option<f64> {
        (self.total > 0).then(|| self.on_first_move as f64 / self.total as f64)
    }
}

#[derive(Debug, Default, Serialize)]
pub struct TtUse {
    pub probes: u64,
    pub hits: u64,
    pub cutoffs: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct Transpositions {
    pub total: u64,
    /// Those that took another number of moves.
    pub across_plies: u64,
    /// True if there were too many positions to remember them all.
    pub undercounted: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Statistics {
    pub nodes: u64,
    pub leaves: u64,
    /// Of all iterations, like the list of them.
    pub total_nodes: u64,
    pub iterations: Vec<Iteration>,
    pub plies: Vec<Ply>,
    /// By expected type, and then by actual type.
    pub node_types: ByType<ByType<u64>>,
    pub cutoffs: Cutoffs,
    #[serde(rename = "quiescence_cutoffs")]
    pub qsearch_cutoffs: Cutoffs,
    #[serde(rename = "table")]
    pub tt: TtUse,
    pub transpositions: Transpositions,
    pub repetitions: u64,
    pub endings: BTreeMap<Ending, u64>,
    #[serde(rename = "skipped_moves", serialize_with = "by_name")]
    pub pruned_moves: BTreeMap<PruneRule, u64>,
    #[serde(skip)]
    pub(super) inner_nodes: u64,
    #[serde(skip)]
    pub(super) inner_moves: u64,
}

fn by_name<S: Serializer>(
    counts: &BTreeMap<PruneRule, u64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(rule, count)| (name_of(rule), count)))
}

impl Statistics {
    /// Counts a node that has been left.
    pub(super) fn add(&mut self, node: &Node, is_exact: bool) {
        let (args, actual) = (node.args, node.actual_type());
        let is_qsearch = args.depth <= 0 && !is_exact;
        // Exact mode counts as perft does: a game that ends early has no leaf.
        self.leaves += u64::from(if is_exact { args.depth == 0 } else { node.children == 0 });
        if self.plies.len() <= args.ply {
            self.plies.resize(args.ply + 1, Ply::default());
        }
        let ply = &mut self.plies[args.ply];
        ply.nodes += 1;
        ply.qsearch += u64::from(is_qsearch);
        *ply.actual.of(actual) += 1;
        *self.node_types.of(args.expected).of(actual) += 1;
        *self.endings.entry(node.ending).or_default() += 1;
        match node.ending {
            Ending::Search(Reason::Table) => self.tt.cutoffs += 1,
            Ending::Search(Reason::Repetition | Reason::UpcomingRepetition) => {
                self.repetitions += 1
            }
            _ => {}
        }
        if let Some(cutoff) = node.cutoff {
            let cutoffs = if is_qsearch { &mut self.qsearch_cutoffs } else { &mut self.cutoffs };
            cutoffs.total += 1;
            cutoffs.on_first_move += u64::from(cutoff.number == 1);
            *cutoffs.by_heuristic.entry(cutoff.supplier).or_default() += 1;
        }
    }

    /// The mean number of legal moves where moves were searched, outside qsearch.
    pub fn mean_moves(&self) -> f64 {
        self.inner_moves as f64 / self.inner_nodes.max(1) as f64
    }
}
