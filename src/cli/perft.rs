//! `rookery perft`.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use super::{Outcome, progress};
use crate::chess::{CastlingStyle, Position, perft};
use crate::formats::Fault;
use crate::formats::epd::{self, Epd, Operation};
use crate::uci::{self, MAX_PERFT_DEPTH};

#[derive(clap::Args)]
pub struct Arguments {
    /// The position [default: the start]
    #[arg(long, value_name = "F", value_parser = Position::from_fen)]
    fen: Option<Position>,
    /// The length of the sequences; with --suite, the greatest to check
    #[arg(long, value_name = "N", required_unless_present = "suite")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: Option<u32>,
    /// Check a file of lines such as "FEN ;D1 20 ;D2 400"
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    suite: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let depth = arguments.depth.unwrap_or(MAX_PERFT_DEPTH);
    if let Some(path) = &arguments.suite {
        return check_suite(path, depth);
    }
    let position = arguments.fen.clone().unwrap_or_else(Position::start);
    let bar = progress::bar(position.count_legal_moves() as u64);
    let is_heard = Cell::new(true);
    uci::divide(&position, depth, CastlingStyle::Standard, &|| is_heard.get(), |line| {
        is_heard.set(bar.suspend(|| writeln!(io::stdout(), "{line}")).is_ok());
        bar.inc(1);
    });
    Ok(())
}

fn check_suite(path: &Path, deepest: u32) -> Outcome {
    let name = path.display();
    let file = File::open(path).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let in_file = |fault: Fault| format!("{name}, {fault}");
    let records: Vec<Epd> =
        epd::read(BufReader::new(file)).collect::<Result<_, _>>().map_err(in_file)?;
    let bar = progress::bar(records.len() as u64);
    let mut checked = 0;
    for record in bar.wrap_iter(records.iter()) {
        checked += check_record(record, deepest)
            .map_err(|cause| in_file(Fault::new(record.line, cause)))?;
    }
    drop(bar);
    if checked == 0 {
        return Err(format!("{name} has no count to check").into());
    }
    Ok(writeln!(io::stdout(), "{checked} counts are exact")?)
}

/// Returns how many counts it checked.
fn check_record(record: &Epd, deepest: u32) -> Result<usize, String> {
    let mut checked = 0;
    for Operation { code, operands } in record.operations.iter().filter(|op| op.code != "id") {
        let depth = code.strip_prefix('d').and_then(|depth| depth.parse::<u32>().ok());
        let (depth, expected) = (depth.zip(operands.parse::<u64>().ok()))
            .ok_or_else(|| format!("\"{code} {operands}\" is not like \"D2 400\""))?;
        if depth <= deepest {
            let found = perft(&record.position, depth, &|| true).unwrap_or_default();
            if found != expected {
                return Err(format!("depth {depth} has {found} leaves, not {expected}"));
            }
            checked += 1;
        }
    }
    Ok(checked)
}
