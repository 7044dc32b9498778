//! An engine that searches a fixed number of nodes, and a game between such engines.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rookery::internals::chess::{Game, Move};
use rookery::internals::eval::Evaluation;
use rookery::internals::eval::nnue::Network;
use rookery::internals::search::{Limits, Line, Observer, Solo, Unobserved};

use super::Rules;
use super::inner_nodes::Collector;
use super::opening::Opening;
use super::referee::Referee;
use crate::data::record::{GameRecord, ScoredMove};

/// The hard limit, as a multiple of the soft one. It only ends the rare search that explodes.
const HARD_LIMIT_FACTOR: u64 = 20;
const NODES_PER_HASH_MEGABYTE: usize = 2000;
const GLANCE_DEPTH: i32 = 3;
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

/// How a game spends its nodes.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Every move is searched alike, and recorded with its score and inner nodes.
    Steady,
    /// Only the studies' inner nodes are recorded. The play is too poor for its scores to teach.
    Quick { nodes: usize, first_study: usize, study_every: usize, study_nodes: usize },
}

pub struct Player {
    search: Solo,
    nodes: usize,
}

impl Player {
    pub fn new(evaluation: &Evaluation, rules: &Rules) -> Result<Self> {
        Self::with_room_for(rules.nodes, evaluation, rules)
    }

    /// A player whose table also suits searches of `most_nodes`.
    pub fn with_room_for(
        most_nodes: usize,
        evaluation: &Evaluation,
        rules: &Rules,
    ) -> Result<Self> {
        let hash_megabytes = (rules.nodes.max(most_nodes) / NODES_PER_HASH_MEGABYTE).clamp(1, 64);
        Ok(Self { search: Solo::new(evaluation.clone(), hash_megabytes)?, nodes: rules.nodes })
    }

    pub fn new_game(&mut self) {
        self.search.new_game();
    }

    /// The best move and its score, if there is a legal move.
    pub fn think(&mut self, game: &Game, observer: &mut impl Observer) -> Option<(Move, i32)> {
        self.think_for(self.nodes, game, observer)
    }

    /// The few best moves at a glance, without those that are clearly worse than the best.
    pub fn plausible_moves(&mut self, game: &Game) -> Vec<Move> {
        let settings = self.search.settings;
        self.search.settings.multi_pv = PLAUSIBLE_MOVES;
        let glance = Limits::to_depth(GLANCE_DEPTH);
        let lines = self.search.analyse(game, &glance, &mut Unobserved).lines;
        self.search.settings = settings;
        let plausible = lines.iter().filter(|line| line.score >= lines[0].score - PLAUSIBLE_LOSS);
        plausible.map(Line::first_move).collect()
    }

    fn think_for(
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

/// Plays one game. The players take turns, so a single one plays against itself.
pub fn play_game(
    players: &mut [Player],
    opening: &Opening,
    rules: &Rules,
    pace: Pace,
) -> GameRecord {
    players.iter_mut().for_each(Player::new_game);
    let mut game = Game::new(opening.start.clone());
    let mut referee = Referee::new(!opening.play_out, rules.win_score);
    let mut collector = Collector::new(rules.inner_depth);
    let mut moves = Vec::new();
    let result = loop {
        if let Some(result) = referee.verdict(&game) {
            break result;
        }
        collector.turn = moves.len() as u16;
        let player = &mut players[moves.len() % players.len()];
        let choice = match pace {
            Pace::Steady => player.think(&game, &mut collector),
            Pace::Quick { first_study, study_every, study_nodes, .. }
                if moves.len() % study_every == first_study =>
            {
                player.think_for(study_nodes, &game, &mut collector)
            }
            Pace::Quick { nodes, .. } => player.think_for(nodes, &game, &mut Unobserved),
        };
        let (mv, score) = choice.expect("the game is not over");
        referee.note(game.position().side_to_move(), score);
        moves.push(ScoredMove::new(mv, matches!(pace, Pace::Steady).then_some(score)));
        game.play(mv);
    };
    GameRecord { start: opening.start.clone(), moves, result, inner_nodes: collector.nodes }
}
