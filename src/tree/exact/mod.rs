//! Exact mode: the textbook algorithms, on any game tree. All give the minimax value.

mod chess;
mod game_tree;
mod search;
mod tt;
mod uniform;

pub use chess::ChessTree;
use game_tree::GameTree;
pub use search::solve;
pub use uniform::{MAX_UNIFORM_DEPTH, Order, Uniform};
