//! Training the prior that orders quiet moves, on lessons from the engine's own searches.

mod lessons;
mod marks;
mod model;

pub use lessons::gather;
pub use marks::Marks;
pub use model::train;
