//! `rookery analyse`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Outcome {
    Err("analyse is not built yet".into())
}
