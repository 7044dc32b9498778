//! What `rookery analyse` finds in each record, and how it says so.

mod analyst;
mod annotate;
mod goal;
pub mod json;
mod loss;
mod page;
mod performance;
mod position;
mod review;
mod summary;
mod verdict;

pub use analyst::Analyst;
pub use annotate::annotate;
pub use page::Page;
pub use performance::Performance;
pub use position::Finding;
pub use review::review;
pub use summary::Summary;
