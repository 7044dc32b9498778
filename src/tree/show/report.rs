//! Everything that is said about a search. The fields' names are those of `--json`.

use serde::Serialize;

use super::caption::step_name;
use crate::chess::{CastlingStyle, Position};
use crate::eval::wdl;
use crate::score::{self, Score};
use crate::tree::record::{Statistics, Step};
use crate::tree::{Algorithm, Finding, Request, Subject, Uniform};

const VERSION: u32 = 1;

/// Knuth and Moore's least tree for this depth and this many moves at every node.
#[derive(Debug, Serialize)]
pub struct MinimalTree {
    pub branching: f64,
    pub leaves: f64,
    /// The leaves searched for each of those.
    pub ratio: f64,
}

impl MinimalTree {
    fn new(statistics: &Statistics, depth: i32) -> Self {
        let branching = statistics.mean_moves().max(1.0);
        let leaves = branching.powi((depth + 1) / 2) + branching.powi(depth / 2) - 1.0;
        Self { branching, leaves: leaves.round(), ratio: statistics.leaves as f64 / leaves }
    }
}

#[derive(Debug, Serialize)]
pub struct Report {
    version: u32,
    pub fen: Option<String>,
    pub key: Option<String>,
    pub synthetic: Option<Uniform>,
    pub algorithm: Algorithm,
    pub exact: bool,
    pub depth: i32,
    pub ordering: Vec<&'static str>,
    /// In centipawns, unless it is a mate or the tree is synthetic: then it is the score.
    pub value: i32,
    /// In the search's own units, as windows are.
    pub score: Score,
    pub mate: Option<i32>,
    pub best_move: Option<String>,
    pub pv: Vec<String>,
    #[serde(skip)]
    pub(super) pv_names: Vec<String>,
    pub first_move_cutoff_share: Option<f64>,
    pub effective_branching_factor: f64,
    pub minimal_tree: MinimalTree,
    #[serde(flatten)]
    pub statistics: Statistics,
}

impl Report {
    pub(in crate::tree) fn new(request: &Request, found: &Finding, statistics: Statistics) -> Self {
        let (root, synthetic) = match &request.subject {
            Subject::Chess(opening) => (Some(opening.position()), None),
            Subject::Uniform(uniform) => (None, Some(*uniform)),
        };
        let (score, depth) = (found.score, request.depth);
        let mate = score::moves_to_mate(score);
        let in_uci = |&step: &Step| match step {
            Step::Move(mv) => mv.to_uci(CastlingStyle::Standard),
            _ => step_name(step, None),
        };
        let name_and_play = |position: &mut Option<Position>, &step: &Step| {
            let name = step_name(step, position.as_ref());
            *position = step.play(position.as_ref());
            Some(name)
        };
        Self {
            version: VERSION,
            fen: root.map(|root| root.to_fen()),
            key: root.map(|root| format!("{:016x}", root.key())),
            synthetic,
            algorithm: request.algorithm,
            exact: request.is_exact(),
            depth,
            ordering: root.map_or_else(Vec::new, |_| request.ordering.names()),
            value: root
                .filter(|_| mate.is_none())
                .map_or(score, |root| wdl::to_centipawns(score, root)),
            score,
            mate,
            best_move: found.pv.first().map(in_uci),
            pv: found.pv.iter().map(in_uci).collect(),
            pv_names: found.pv.iter().scan(root.cloned(), name_and_play).collect(),
            first_move_cutoff_share: statistics.cutoffs.first_move_share(),
            effective_branching_factor: (statistics.nodes as f64).powf(1.0 / f64::from(depth)),
            minimal_tree: MinimalTree::new(&statistics, depth),
            statistics,
        }
    }
}
