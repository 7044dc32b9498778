//! One test program, since each costs a link.

mod commands;
mod data;
mod generations;
mod pgn;
mod play;
mod support;
mod trainer;
