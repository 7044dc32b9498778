//! The 32-byte records of the bulletformat crate, which GPU trainers read.

use anyhow::Result;
use clap::ValueEnum;
use rookery::internals::eval::wdl;

use super::board::PackedBoard;
use super::record::GameRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ScoreUnit {
    /// As the format specifies, and as the engine prints them
    Centipawns,
    /// The engine's own, 1.1 to 2.2 to a centipawn
    Engine,
}

/// A record for each quiet position that was played. Inner nodes are left out, since the format
/// has no place for a bound.
pub fn records(game: &GameRecord, unit: ScoreUnit) -> Result<Vec<[u8; 32]>> {
    let turns = game.turns()?;
    let records = turns.iter().filter_map(|turn| {
        let mut score = turn.learnable_score()?;
        if unit == ScoreUnit::Centipawns {
            score = wdl::eval_to_centipawns(score.into(), &turn.position) as i16;
        }
        let [score_low, score_high] = score.to_le_bytes();
        let board = PackedBoard::new(&turn.position);
        let half_points = (2.0 * turn.for_mover(game.result.for_white())) as u8;
        let [own_king, enemy_king] = board.kings();
        let labels = [score_low, score_high, half_points, own_king, enemy_king, 0, 0, 0];
        let mut record = [0; 32];
        let (board_bytes, label_bytes) = record.split_at_mut(size_of::<PackedBoard>());
        board_bytes.copy_from_slice(bytemuck::bytes_of(&board));
        label_bytes.copy_from_slice(&labels);
        Some(record)
    });
    Ok(records.collect())
}
