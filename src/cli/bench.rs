//! `rookery bench`.

use std::io::{self, Write};

use super::resources::Resources;
use super::{Outcome, progress};
use crate::engine::bench;

#[derive(clap::Args)]
pub struct Arguments {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = bench::DEFAULT_DEPTH)]
    #[arg(value_parser = clap::value_parser!(i32).range(1..=100))]
    depth: i32,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut engine = arguments.resources.engine()?;
    let bar = progress::bar(bench::positions().count() as u64);
    let totals = bench::run(&mut engine, arguments.depth, || bar.inc(1));
    drop(bar);
    Ok(writeln!(io::stdout(), "{totals}")?)
}
