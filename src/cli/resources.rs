//! The flags that size an engine.

use clap::builder::RangedU64ValueParser;

use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine, MAX_HASH_MEGABYTES, MAX_THREADS};

#[derive(clap::Args)]
pub struct Resources {
    /// Search threads; with more than one, results differ from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(MAX_THREADS))]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MEGABYTES)]
    #[arg(value_parser = up_to(MAX_HASH_MEGABYTES))]
    hash: usize,
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

impl Resources {
    pub fn engine(&self) -> Result<Engine, String> {
        let Self { threads, hash } = *self;
        Engine::new(hash, threads).map_err(|cause| {
            format!("cannot start with --hash {hash} and --threads {threads}: {cause}")
        })
    }
}
