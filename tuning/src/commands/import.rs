use std::fs::File;
use std::io::{Read, Write, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::data::file::GameWriter;
use crate::data::pgn::{self, PgnGame};
use crate::progress;

/// Append the games of fastchess or OpenBench PGN to a game file
#[derive(Args)]
pub struct Arguments {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// The game file to append to
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Take only games in which both players' names begin with this
    #[arg(long, default_value = "Rookery", value_name = "NAME")]
    player: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        // A mistyped name must stop the command before anything is appended.
        let sizes = self.pgn.iter().map(|path| Ok(open(path)?.1));
        let bar = progress::bar("import", sizes.sum::<Result<u64>>()?);
        let mut writer = None;
        let (mut imported, mut foreign, mut uninformative, mut broken) = (0, 0, 0, 0);
        for path in &self.pgn {
            let games = pgn::read_games(bar.wrap_read(open(path)?.0), &self.player);
            for (number, game) in (1..).zip(games) {
                let place = || format!("{}, game {number}", path.display());
                match game.with_context(|| format!("cannot read {}", place()))? {
                    PgnGame::Usable(game) => {
                        let writer = match &writer {
                            Some(writer) => writer,
                            None => writer.insert(GameWriter::append_to(&self.output)?),
                        };
                        writer.write(&game)?;
                        imported += 1;
                    }
                    PgnGame::Foreign => foreign += 1,
                    PgnGame::Uninformative => uninformative += 1,
                    PgnGame::Broken(fault) => {
                        bar.suspend(|| eprintln!("warning: skipped {}: {fault}", place()));
                        broken += 1;
                    }
                }
            }
        }
        let skipped = format!(
            "skipped {foreign} with a player not named {}, {uninformative} without scores or a \
             played result, {broken} broken",
            self.player
        );
        ensure!(imported > 0, "found no game to import; {skipped}");
        writeln!(stdout(), "imported {imported} games; {skipped}")?;
        Ok(())
    }
}

/// The input and its size, which is zero if it is not known.
fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(stdin()), 0));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let size = file.metadata()?.len();
    Ok((Box::new(file), size))
}
