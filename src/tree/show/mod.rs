//! The statistics as JSON and as text, and the tree as a Graphviz graph and as a page.

mod caption;
mod dot;
mod html;
mod report;
mod rows;
mod scene;
mod text;

pub use dot::{is_dot, write_dot};
pub use html::{is_html, write_html};
pub use report::Report;
