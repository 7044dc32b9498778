//! Rookery, a UCI chess engine.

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

mod chess;
mod eval;
mod memory;
mod params;
mod score;
mod search;
mod time;
mod tt;

modules!(chess, eval, memory, params, score, search, time, tt);
