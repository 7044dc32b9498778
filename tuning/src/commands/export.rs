use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressIterator;

use crate::data::board::PackedBoard;
use crate::data::bullet::{self, ScoreUnit};
use crate::data::file;
use crate::files::{self, Kind};
use crate::progress;

/// The format has no magic number, so every record must hold a board and its kings' squares.
const BULLETFORMAT: Kind = Kind {
    name: "bulletformat data",
    recognises: |head| {
        let (records, rest) = head.as_chunks::<32>();
        rest.is_empty()
            && records.iter().all(|record| {
                let (board, labels) = record.split_at(size_of::<PackedBoard>());
                let board: PackedBoard = bytemuck::pod_read_unaligned(board);
                board.is_valid() && labels[2] <= 2 && labels[3..5] == board.kings()
            })
    },
};

/// Write the played positions of game files in bulletformat, unshuffled
#[derive(Args)]
pub struct Arguments {
    /// Game files, or folders of *.games files
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The unit of the scores [default: engine, with a warning]
    #[arg(long, value_name = "UNIT")]
    scores: Option<ScoreUnit>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let blocks = file::blocks(&self.data)?;
        BULLETFORMAT.claim(&self.output, &self.data)?;
        // Trainers are already set to the scale of released exports, so it cannot change unasked.
        let unit = self.scores.unwrap_or_else(|| {
            eprintln!("warning: scores are in the engine's units; add --scores centipawns for the format's own");
            ScoreUnit::Engine
        });
        let mut count = 0;
        files::write_with(&self.output, |writer| {
            for block in blocks.iter().progress_with(progress::bar("export", blocks.len() as u64)) {
                for game in block.games()? {
                    let records = bullet::records(&game.record, unit)?;
                    writer.write_all(records.as_flattened())?;
                    count += records.len();
                }
            }
            ensure!(count > 0, "the data has no played positions");
            Ok(())
        })?;
        writeln!(stdout(), "{count} positions")?;
        Ok(())
    }
}
