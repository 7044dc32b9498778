//! Following a search node by node, whichever search and game it is.

mod node;
mod sample;
mod statistics;

use std::collections::HashMap;
use std::mem;

pub use node::{Cutoff, Ending, Evidence, Node, Spot, Step, Supplier, name_of};
pub use sample::{Drawn, Sample};
pub use statistics::{ByType, Cutoffs, Statistics};

use super::Request;
use crate::chess::Move;
use crate::score::{DRAW, Score};
use crate::search::{PruneRule, SearchArgs};
use statistics::Iteration;

/// About 100 MB.
const MAX_REMEMBERED_POSITIONS: usize = 1_800_000;
const NODES_BETWEEN_REPORTS: u64 = 1 << 17;

/// A hash of a key and a number.
pub fn mix(key: u64, number: u64) -> u64 {
    fastrand::Rng::with_seed(key ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
}

/// A node that has been entered and not yet left.
struct Open {
    node: Node,
    key: Option<u64>,
    /// A hash of the moves from the root.
    path: u64,
    pruned: Vec<(Move, PruneRule)>,
}

#[derive(Clone, Copy)]
struct FirstVisit {
    path: u64,
    id: u32,
    ply: u32,
}

pub struct Recorder<'a> {
    request: &'a Request,
    is_exact: bool,
    progress: &'a dyn Fn(u64),
    line: Vec<Open>,
    first_visits: HashMap<u64, FirstVisit>,
    statistics: Statistics,
    sample: Sample,
}

impl<'a> Recorder<'a> {
    pub fn new(request: &'a Request, progress: &'a dyn Fn(u64)) -> Self {
        Self {
            request,
            is_exact: request.is_exact(),
            progress,
            line: Vec::new(),
            first_visits: HashMap::new(),
            statistics: Statistics::default(),
            sample: Sample::new(0),
        }
    }

    pub fn total_nodes(&self) -> u64 {
        self.statistics.total_nodes
    }

    /// Of earlier iterations only their sizes are kept.
    pub fn begin_iteration(&mut self, depth: i32) {
        let Statistics { total_nodes, mut iterations, .. } = mem::take(&mut self.statistics);
        iterations.push(Iteration { depth, nodes: 0, passes: 0 });
        self.statistics.total_nodes = total_nodes;
        self.statistics.iterations = iterations;
        self.first_visits.clear();
        let is_last = depth == self.request.depth;
        self.sample = Sample::new(if is_last { self.request.drawn_nodes } else { 0 });
    }

    pub fn enter(&mut self, step: Step, spot: Spot, args: &SearchArgs) {
        let parent_path = self.line.last().map_or(0, |parent| parent.path);
        let path = step.code().map_or(parent_path, |code| mix(parent_path, code));
        let key = spot.position().map(|position| position.key());
        let node = Node {
            id: self.statistics.nodes,
            parent: self.line.last().map(|parent| parent.node.id),
            step,
            args: *args,
            score: DRAW,
            ending: Ending::Horizon,
            evidence: None,
            cutoff: None,
            children: 0,
            size: 0,
            transposes: key.and_then(|key| self.find_transposition(key, path, args.ply)),
        };
        self.line.push(Open { node, key, path, pruned: Vec::new() });
        self.statistics.nodes += 1;
        self.statistics.total_nodes += 1;
        if self.total_nodes().is_multiple_of(NODES_BETWEEN_REPORTS) {
            (self.progress)(self.total_nodes());
        }
    }

    /// A return to a position of the same line is a cycle, not a transposition.
    fn find_transposition(&mut self, key: u64, path: u64, ply: usize) -> Option<u64> {
        let found = &mut self.statistics.transpositions;
        let Some(&first) = self.first_visits.get(&key) else {
            if self.first_visits.len() < MAX_REMEMBERED_POSITIONS {
                let (id, ply) = (self.statistics.nodes as u32, ply as u32);
                self.first_visits.insert(key, FirstVisit { path, id, ply });
            } else {
                found.undercounted = true;
            }
            return None;
        };
        if first.path == path || self.line.iter().any(|open| open.key == Some(key)) {
            return None;
        }
        found.total += 1;
        found.across_plies += u64::from(first.ply as usize != ply);
        Some(first.id.into())
    }

    pub fn probe(&mut self, is_hit: bool) {
        self.statistics.tt.probes += 1;
        self.statistics.tt.hits += u64::from(is_hit);
    }

    pub fn note(&mut self, evidence: Evidence) {
        if let Some(open) = self.line.last_mut() {
            open.node.evidence = Some(evidence);
        }
    }

    pub fn prune(&mut self, mv: Move, rule: PruneRule) {
        *self.statistics.pruned_moves.entry(rule).or_default() += 1;
        if let Some(open) = self.line.last_mut().filter(|_| self.request.drawn_nodes > 0) {
            open.pruned.push((mv, rule));
        }
    }

    pub fn cut_off(&mut self, step: Step, number: i32, supplier: Supplier) {
        if let Some(open) = self.line.last_mut() {
            open.node.cutoff = Some(Cutoff { step, number, supplier });
        }
    }

    pub fn leave(&mut self, spot: Spot, score: Score, ending: Ending) {
        let Some(Open { node, pruned, .. }) = self.line.pop() else { return };
        let statistics = &mut self.statistics;
        let node = Node { score, ending, size: statistics.nodes - node.id, ..node };
        statistics.add(&node, self.is_exact);
        if node.args.depth > 0 && node.children > 0 {
            statistics.inner_nodes += 1;
            statistics.inner_moves += spot.count_moves();
        }
        if let Some(parent) = self.line.last_mut() {
            parent.node.children += 1;
        } else if let Some(iteration) = statistics.iterations.last_mut() {
            iteration.nodes += node.size;
            iteration.passes += 1;
        }
        self.sample.offer(self.line.len(), &node, spot.position(), pruned);
    }

    pub fn finish(self) -> (Statistics, Sample) {
        (self.statistics, self.sample)
    }
}
