//! The orderer's training data: the moves that searches chose.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rookery::internals::chess::{Move, Position};

use crate::data::file::blocks;

/// One game in this many is held out.
const HELD_OUT_ONE_IN: u32 = 10;

/// A position with more than one move, and the one that a search found best.
pub struct Example {
    pub position: Position,
    pub best: Move,
}

#[derive(Default)]
pub struct Examples {
    pub training: Vec<Example>,
    /// From other games than those of `training`.
    pub held_out: Vec<Example>,
}

impl Examples {
    /// Reads games, the last first, until there are `most` positions to train on.
    pub fn read(sources: &[PathBuf], most: usize) -> Result<Self> {
        let mut examples = Self::default();
        for block in blocks(sources)?.iter().rev() {
            if examples.training.len() >= most {
                break;
            }
            for game in block.games()? {
                let is_held_out = game.checksum.is_multiple_of(HELD_OUT_ONE_IN);
                let set = if is_held_out { &mut examples.held_out } else { &mut examples.training };
                let choices =
                    game.record.turns()?.into_iter().filter(|turn| {
                        turn.score.is_some() && turn.position.count_legal_moves() > 1
                    });
                set.extend(
                    choices.map(|turn| Example { position: turn.position, best: turn.played }),
                );
            }
        }
        examples.training.truncate(most);
        let has_both = !examples.training.is_empty() && !examples.held_out.is_empty();
        ensure!(has_both, "too few games with searched moves to train on some and hold out others");
        Ok(examples)
    }
}
