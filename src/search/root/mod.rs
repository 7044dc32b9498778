//! The root of the search: iterations, their drivers, and the lines that they find.

mod aspiration;
mod deepen;
mod moves;
mod mtdf;
mod report;

pub use deepen::Role;
pub(super) use moves::RootMoves;
pub use report::{Analysis, Line, Progress};
