//! Training the policy that orders quiet moves, on samples from the engine's own searches.

mod metrics;
mod model;
mod sampling;

pub use metrics::Metrics;
pub use model::train;
pub use sampling::gather;
