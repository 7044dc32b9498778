//! The engine's tests, in one binary so that they link once.

mod fuzz;
mod hash_files;
mod input;
mod motifs;
mod network;
mod protocol;
mod rules;
mod search;
mod support;
mod syzygy;
mod table;
