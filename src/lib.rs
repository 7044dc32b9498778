//! Rookery, a UCI chess engine. The library's only stable item is [`run`], the whole program.

// Without `internals`, what only the workspace's tools and tests call looks unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

/// Declares private modules, which the `internals` feature opens to the rest of the workspace.
macro_rules! modules {
    ($($name:ident),* $(,)?) => {
        /// The engine's parts, for this workspace's tools and tests. Any release may change them.
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        pub mod internals {
            $(pub mod $name { pub use crate::$name::*; })*
        }
    };
}

mod benchmark;
mod chess;
mod cli;
mod engine;
mod eval;
mod handicap;
mod memory;
mod notebook;
mod openings;
mod params;
mod records;
mod score;
mod search;
mod smp;
mod syzygy;
mod time;
mod tree;
mod tt;
mod uci;
mod whole_file;

pub use cli::run;

modules!(
    benchmark, chess, engine, eval, openings, records, score, search, syzygy, time, tree, tt, uci,
    whole_file
);

const NAME: &str = concat!("Rookery ", env!("CARGO_PKG_VERSION"));
