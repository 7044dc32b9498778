//! Move ordering: the staged picker, the history tables, the policy and its correction.

mod heuristic;
mod history;
mod move_correction;
mod picker;
pub mod policy;
mod queue;
mod quiets;
mod scorer;
mod update;

pub use heuristic::{Heuristic, MoveSource};
pub(super) use history::{
    Histories, HistoryContext, OwnHistories, PAWN_HISTORY_ENTRIES, PawnRow, apply_shared_gravity,
};
pub(super) use picker::{MovePicker, PolicyScore};
pub(super) use scorer::SpecialMoves;
pub(super) use update::TriedMoves;
