//! The engine's tests, in one binary so that they link once.

mod endings;
mod fuzz;
mod genfens;
mod handcrafted;
mod hash_files;
mod identity;
mod input;
mod material;
#[cfg(target_os = "linux")]
mod memory;
mod network;
#[cfg(target_os = "linux")]
mod numa;
mod output_files;
mod protocol;
mod repeatable;
mod rules;
mod search;
mod skill;
mod support;
mod syzygy;
mod syzygy_files;
mod table;
