//! The command line: one module for each subcommand.

mod duel;
mod export;
mod import;
mod loss;
mod net;
mod orderer;
mod policy;
mod selfplay;
mod train;
mod wdl;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rookery::internals::search::STACK_BYTES;
use rookery::internals::sys::survive_file_size_limit;

use crate::arguments::number_in;

/// Self-play, network training and tuning for the Rookery chess engine
#[derive(Parser)]
#[command(name = "rookery-tuning", version, propagate_version = true, args_override_self = true)]
pub struct CommandLine {
    /// Threads to work on [default: all cores]
    #[arg(long, global = true, value_parser = number_in(1..=1024usize))]
    threads: Option<usize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Net(net::Arguments),
    Selfplay(selfplay::Arguments),
    Train(train::Arguments),
    Duel(duel::Arguments),
    Loss(loss::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Wdl(wdl::Arguments),
    Orderer(orderer::Arguments),
    #[command(name = "prior", visible_alias = "policy")]
    Policy(policy::Arguments),
}

impl CommandLine {
    pub fn run(self) -> Result<()> {
        survive_file_size_limit()?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or_else(num_cpus::get))
            .stack_size(STACK_BYTES)
            .build()?;
        pool.install(|| match self.command {
            Command::Net(arguments) => arguments.run(),
            Command::Selfplay(arguments) => arguments.run(),
            Command::Train(arguments) => arguments.run(),
            Command::Duel(arguments) => arguments.run(),
            Command::Loss(arguments) => arguments.run(),
            Command::Import(arguments) => arguments.run(),
            Command::Export(arguments) => arguments.run(),
            Command::Wdl(arguments) => arguments.run(),
            Command::Orderer(arguments) => arguments.run(),
            Command::Policy(arguments) => arguments.run(),
        })
    }
}
