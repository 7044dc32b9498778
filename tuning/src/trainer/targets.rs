//! Turns stored games into samples.

use anyhow::Result;
use clap::Args;
use rookery::internals::score::Bound;

use super::sample::{SCORE_PER_LOGIT, Sample, UNIT_WEIGHT, expectation, sigmoid};
use super::trees::{TreePlace, tree_of};
use crate::arguments::{number_in, share};
use crate::data::board::PackedBoard;
use crate::data::record::{GameRecord, InnerNode, LABEL_DEPTH};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Targets")]
pub struct Targets {
    /// How much of a played position's return comes from one ply later; 1 is the game's result
    #[arg(long, default_value_t = 0.95, value_parser = share)]
    pub lambda: f64,
    /// The share of the return, against the search score, in a played position's target
    #[arg(long, default_value_t = 1.0, value_parser = share)]
    pub blend: f64,
    /// The loss weight of a played position; an inner node has 1
    #[arg(long, default_value_t = 2.0, value_parser = number_in(0.0..=1000.0))]
    pub game_weight: f64,
    /// The least search depth of the inner nodes that are learnt from
    #[arg(long, default_value_t = 1, value_name = "DEPTH")]
    pub min_depth: u8,
    /// What each ply of an inner node's depth, from 6 to 12, adds to its loss weight
    #[arg(long, default_value_t = 0.0, value_parser = number_in(0.0..=100.0), value_name = "WEIGHT")]
    pub depth_weight: f64,
    /// The factor on an inner node's score, to make up for the way that bounds flatten a net
    #[arg(long, default_value_t = 1.0, value_parser = number_in(0.5..=2f32), value_name = "FACTOR")]
    pub inner_scale: f32,
    /// The factor on the loss weight of a position with 12 men or fewer
    #[arg(long, default_value_t = 1.0, value_parser = share, value_name = "FACTOR")]
    pub ending_weight: f64,
}

/// The most men in an ending.
pub const ENDING_MEN: usize = 12;

/// Deeper scores owe less to the net's own view. The cap keeps endings, where depth is cheap, in bounds.
fn weighted_plies(depth: u8) -> u8 {
    depth.clamp(5, 12) - 5
}

impl Targets {
    /// A sample's weight, in the units that it stores.
    fn weigh(&self, board: PackedBoard, weight: f64) -> u16 {
        let factor = if board.piece_count() <= ENDING_MEN { self.ending_weight } else { 1.0 };
        (factor * weight * f64::from(UNIT_WEIGHT)).round() as u16
    }

    pub fn add_samples(&self, game: &GameRecord, samples: &mut Vec<Sample>) -> Result<()> {
        self.add_inner_nodes(&game.inner_nodes, samples);
        self.add_played_positions(game, samples)
    }

    /// A tablebase label owes nothing to a net, so it is not scaled.
    fn inner_target(&self, node: &InnerNode) -> f32 {
        let scale = if node.depth < LABEL_DEPTH { self.inner_scale } else { 1.0 };
        sigmoid(scale * f32::from(node.score) / SCORE_PER_LOGIT)
    }

    fn add_inner_nodes(&self, nodes: &[InnerNode], samples: &mut Vec<Sample>) {
        let mut nodes: Vec<_> = nodes.iter().filter(|node| node.depth >= self.min_depth).collect();
        nodes.sort_by_key(|node| tree_of(node));
        for tree in nodes.chunk_by(|a, b| tree_of(a).is_some() && tree_of(a) == tree_of(b)) {
            samples.extend(tree.iter().enumerate().map(|(index, node)| Sample {
                board: node.board,
                target: self.inner_target(node),
                weight: self.weigh(
                    node.board,
                    1.0 + self.depth_weight * f64::from(weighted_plies(node.depth)),
                ),
                bound: node.bound,
                played: false,
                place: match index {
                    0 => TreePlace::First,
                    _ => TreePlace::after(&tree[0].board, &node.board),
                },
            }));
        }
    }

    fn add_played_positions(&self, game: &GameRecord, samples: &mut Vec<Sample>) -> Result<()> {
        let (lambda, blend) = (self.lambda as f32, self.blend as f32);
        // The TD(lambda) return, built backwards from the result.
        let mut white_return = game.result.for_white();
        for turn in game.turns()?.iter().rev() {
            let Some(score) = turn.score else { continue };
            let searched = expectation(score);
            if turn.learnable_score().is_some() {
                let board = PackedBoard::new(&turn.position);
                samples.push(Sample {
                    board,
                    target: searched + blend * (turn.for_mover(white_return) - searched),
                    weight: self.weigh(board, self.game_weight),
                    bound: Bound::Exact,
                    played: true,
                    place: TreePlace::First,
                });
            }
            white_return = lambda * white_return + (1.0 - lambda) * turn.for_mover(searched);
        }
        Ok(())
    }
}
