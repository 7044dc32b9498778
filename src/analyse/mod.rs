//! What `rookery analyse` finds in each record, and how it says so.

mod analyst;
mod annotate;
mod goal;
pub mod json;
mod position;
mod review;

pub use analyst::Analyst;
pub use annotate::annotate;
pub use position::Finding;
pub use review::{Review, review};
