//! Refusing a search that could not finish.

use std::io;

use fastrand::Rng;

use super::exact::MAX_UNIFORM_DEPTH;
use super::{Algorithm, Order, Ordering, Request, Subject};
use crate::chess::Position;

/// A few minutes of searching.
pub const MAX_NODES: u64 = 300_000_000;
/// Browsers cannot scroll a longer list.
pub const MAX_DRAWN_NODES: usize = 500_000;
const MAX_DEPTH: i32 = 28;
/// The search that plays grows much faster once it lacks some of its ordering.
const MAX_DEPTH_WITH_LESS_ORDERING: i32 = 20;
const PROBES: u32 = 500;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("depth {asked} is beyond the limit of {most} {circumstance}")]
    TooDeep { asked: i32, most: i32, circumstance: &'static str },
    #[error(
        "depth {asked} needs about {nodes:.0e} nodes, beyond the limit of {MAX_NODES}; \
         depth {most} fits"
    )]
    TooLarge { asked: i32, nodes: f64, most: i32 },
    #[error("the search reached the limit of {MAX_NODES} nodes; try a lower depth")]
    Unfinished,
    #[error("cannot start the search: {0}")]
    CannotStart(#[from] io::Error),
}

/// Roughly how many nodes the search will take, if that is within the limits.
pub fn check(request: &Request) -> Result<u64, Refusal> {
    let asked = request.depth;
    let (most, circumstance) = match request.subject {
        Subject::Uniform(_) => (MAX_UNIFORM_DEPTH, "for a synthetic tree"),
        _ if request.is_exact() || request.ordering.includes(Ordering::PLAY) => {
            (MAX_DEPTH, "for any tree")
        }
        _ => (MAX_DEPTH_WITH_LESS_ORDERING, "with less ordering than in play"),
    };
    let fits = |&depth: &i32| expected_nodes(request, depth) <= MAX_NODES as f64;
    let deepest = (1..=asked.min(most)).take_while(fits).last().unwrap_or(1);
    if asked > most && deepest == most {
        return Err(Refusal::TooDeep { asked, most, circumstance });
    }
    if asked > most {
        let circumstance = "for this algorithm and tree";
        return Err(Refusal::TooDeep { asked, most: deepest, circumstance });
    }
    let nodes = expected_nodes(request, asked);
    if asked > deepest {
        return Err(Refusal::TooLarge { asked, nodes, most: deepest });
    }
    Ok(nodes as u64)
}

fn expected_nodes(request: &Request, depth: i32) -> f64 {
    let (whole_tree, exponent) = match &request.subject {
        Subject::Uniform(uniform) => {
            let exponent = match uniform.order {
                Order::Best => 0.6,
                Order::Random => 0.8,
                Order::Worst => 1.0,
            };
            (f64::from(uniform.branching).powi(depth), exponent)
        }
        Subject::Chess(_) if !request.is_exact() => return 400.0 * 1.55f64.powi(depth),
        Subject::Chess(opening) => {
            let exponent = if request.ordering.includes(Ordering::BASIC) { 0.6 } else { 0.75 };
            (estimate_size(opening.position(), depth), exponent)
        }
    };
    if request.algorithm == Algorithm::Minimax { whole_tree } else { whole_tree.powf(exponent) }
}

/// Knuth's estimate of a tree's size: a random line stands for as many as it had choices.
fn estimate_size(root: &Position, depth: i32) -> f64 {
    let mut random = Rng::with_seed(0);
    let mut nodes = 0.0;
    for _ in 0..PROBES {
        let (mut position, mut lines) = (root.clone(), 1.0);
        for _ in 0..depth {
            let moves = position.legal_moves();
            let Some(&mv) = random.choice(moves.iter()) else { break };
            lines *= moves.len() as f64;
            nodes += lines;
            position = position.play(mv);
        }
    }
    nodes / f64::from(PROBES)
}
