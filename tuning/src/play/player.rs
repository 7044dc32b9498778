//! An engine that searches a fixed number of nodes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rookery::internals::chess::{Game, Move};
use rookery::internals::eval::Evaluation;
use rookery::internals::eval::nnue::Network;
use rookery::internals::search::{Limits, Observer, PvLine, SingleThreadSearch, Unobserved};

use super::Rules;

/// The hard limit, as a multiple of the soft one. It only ends the rare search that explodes.
const HARD_LIMIT_FACTOR: u64 = 20;
const NODES_PER_HASH_MEGABYTE: usize = 2000;
const MULTI_PV_DEPTH: i32 = 3;
const PLAUSIBLE_MOVES: usize = 6;
const PLAUSIBLE_LOSS: i32 = 30;

/// Reads a net, or takes the piece-square tables for the name `tables`.
pub fn load_evaluation(path: &Path) -> Result<Evaluation> {
    if path == Path::new("tables") {
        return Ok(Evaluation::Tables);
    }
    let network = Network::load(path).with_context(|| format!("cannot load {}", path.display()))?;
    Ok(Evaluation::Network(Arc::new(network)))
}

pub struct Player {
    search: SingleThreadSearch,
    nodes: usize,
}

impl Player {
    pub fn new(evaluation: &Evaluation, rules: &Rules) -> Result<Self> {
        Self::with_room_for(rules.nodes, evaluation, rules)
    }

    /// A player whose table also suits searches of `max_nodes`.
    pub fn with_room_for(max_nodes: usize, evaluation: &Evaluation, rules: &Rules) -> Result<Self> {
        let hash_megabytes = (rules.nodes.max(max_nodes) / NODES_PER_HASH_MEGABYTE).clamp(1, 64);
        let mut search = SingleThreadSearch::new(evaluation.clone(), hash_megabytes)?;
        search.settings.material_scaling = false;
        Ok(Self { search, nodes: rules.nodes })
    }

    pub fn new_game(&mut self) {
        self.search.new_game();
    }

    /// The best move and its score, if there is a legal move.
    pub fn think(&mut self, game: &Game, observer: &mut impl Observer) -> Option<(Move, i32)> {
        self.think_for(self.nodes, game, observer)
    }

    /// The few best moves in a shallow search, without those that are clearly worse than the best.
    pub fn plausible_moves(&mut self, game: &Game) -> Vec<Move> {
        let settings = self.search.settings;
        self.search.settings.multi_pv = PLAUSIBLE_MOVES;
        let limits = Limits::to_depth(MULTI_PV_DEPTH);
        let lines = self.search.analyse(game, &limits, &mut Unobserved).lines;
        self.search.settings = settings;
        let plausible = lines.iter().filter(|line| line.score >= lines[0].score - PLAUSIBLE_LOSS);
        plausible.map(PvLine::first_move).collect()
    }

    pub fn think_for(
        &mut self,
        nodes: usize,
        game: &Game,
        observer: &mut impl Observer,
    ) -> Option<(Move, i32)> {
        let limits = Limits {
            soft_nodes: Some(nodes as u64),
            nodes: Some(HARD_LIMIT_FACTOR.saturating_mul(nodes as u64)),
            ..Limits::default()
        };
        let line = self.search.search(game, &limits, observer)?;
        Some((line.first_move(), line.score))
    }
}
