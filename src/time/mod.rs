//! When a search must end. Nothing here reads a clock: elapsed time is always an argument.

mod budget;
mod limits;

pub use budget::{Budget, Confidence};
pub use limits::{Clock, Limits};
