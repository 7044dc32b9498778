//! Rookery, a UCI chess engine. The library's only stable item is [`run`], the whole program.
//! `docs/architecture.md` has a map of the modules.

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

mod analyse;
mod chess;
mod cli;
mod engine;
mod eval;
mod formats;
mod params;
mod score;
mod search;
mod smp;
mod sys;
mod syzygy;
mod time;
mod tree;
mod tt;
mod uci;

pub use cli::run;

modules!(chess, engine, eval, formats, score, search, sys, syzygy, time, tree, tt, uci);

const NAME: &str = concat!("Rookery ", env!("ROOKERY_VERSION"));
