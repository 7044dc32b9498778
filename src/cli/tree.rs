//! `rookery tree`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Outcome {
    Err("tree is not built yet".into())
}
