//! The tests of `rookery tree`.

mod exact;
mod ordering;
mod output;
mod pv;
mod support;
