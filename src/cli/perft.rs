//! `rookery perft`.

use std::cell::Cell;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Outcome, progress};
use crate::chess::{CastlingStyle, Position, perft};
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
    let text = fs::read_to_string(path).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let bar = progress::bar(text.lines().count() as u64);
    let mut checked = 0;
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        if !line.trim().is_empty() {
            checked += check_record(line, deepest)
                .map_err(|cause| format!("{name}, line {number}: {cause}"))?;
        }
        bar.inc(1);
    }
    drop(bar);
    if checked == 0 {
        return Err(format!("{name} has no count to check").into());
    }
    Ok(writeln!(io::stdout(), "{checked} counts are exact")?)
}

/// Returns how many counts it checked.
fn check_record(record: &str, deepest: u32) -> Result<usize, String> {
    let mut fields = record.split(';').map(str::trim).filter(|field| !field.is_empty());
    let position =
        Position::from_fen(fields.next().unwrap_or_default()).map_err(|cause| cause.to_string())?;
    let mut checked = 0;
    for field in fields {
        let (depth, expected) =
            parse_count(field).ok_or_else(|| format!("{field:?} is not like \"D2 400\""))?;
        if depth <= deepest {
            let found = perft(&position, depth, &|| true).unwrap_or_default();
            if found != expected {
                return Err(format!("depth {depth} has {found} leaves, not {expected}"));
            }
            checked += 1;
        }
    }
    Ok(checked)
}

fn parse_count(field: &str) -> Option<(u32, u64)> {
    let (depth, leaves) = field.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
    Some((depth.parse().ok()?, leaves.trim().parse().ok()?))
}
