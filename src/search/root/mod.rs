//! The root of the search: iterative deepening, its drivers and the root moves.

mod aspiration;
mod iterative_deepening;
mod lower_ranks;
mod moves;
mod mtdf;
mod role;
mod search_move;

pub(super) use moves::RootMoves;
pub use role::{Role, Variation};
