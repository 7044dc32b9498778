//! A first net that imitates the piece-square tables.
//!
//! Positions from random moves cost almost nothing, so the net learns material from millions of
//! them, and the first real games can go to what the tables do not know.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use rookery::internals::engine::openings::{random_walk, start_position};
use rookery::internals::eval::Evaluation;
use rookery::internals::score::Bound;

use crate::data::board::PackedBoard;
use crate::data::file::GameWriter;
use crate::data::record::{GameRecord, InnerNode, LABEL_DEPTH};
use crate::files;
use crate::trainer::model::Model;
use crate::trainer::{Recipe, Training};

const WALK_PLIES: usize = 300;
const RATE: f32 = 0.004;
const EPOCHS: f64 = 2.0;

/// Trains `model` on `walks` random games, which pass through the file `scratch`.
pub fn imitate_tables(
    model: &mut Model,
    walks: usize,
    recipe: &Recipe,
    scratch: &Path,
    seed: u64,
) -> Result<()> {
    files::write(scratch, &[])?;
    let writer = GameWriter::append_to(scratch)?;
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..walks {
        writer.write(&scored_walk(rng))?;
    }
    let training = Training {
        recipe: &Recipe { rate: RATE, square_pace: 1.0, epochs: EPOCHS, ..recipe.clone() },
        sources: &[scratch.to_owned()],
        seed,
        resume_from: 0.0,
        reports: 1,
    };
    training.run(model, |_, _| Ok(()))?;
    files::remove(scratch)
}

fn scored_walk(rng: &mut Rng) -> GameRecord {
    let start = start_position(0.5, rng);
    let inner_nodes =
        random_walk(start.clone(), rng).take(WALK_PLIES).step_by(3).map(|game| InnerNode {
            board: PackedBoard::new(game.position()),
            score: Evaluation::Tables.evaluate(game.position()) as i16,
            bound: Bound::Exact,
            depth: LABEL_DEPTH,
            turn: 0,
        });
    GameRecord { inner_nodes: inner_nodes.collect(), ..GameRecord::without_moves(start) }
}
