//! One thread's search. Start reading at `alphabeta`; `root::iterative_deepening` calls it.

mod alphabeta;
mod barrier;
mod candidate;
mod contexts;
mod control;
mod correction;
mod desperado;
mod draws;
mod extensions;
mod job;
mod lmr;
mod make_move;
mod mate_search;
mod move_pruning;
mod node;
mod node_counter;
mod node_pruning;
mod observer;
mod ordering;
mod played;
mod pv;
mod pvs;
mod qsearch;
mod reason;
mod reductions;
mod report;
mod root;
mod rounds;
mod sampling;
mod searcher;
mod shared_histories;
mod single_thread;
mod stack;
mod static_eval;
mod tablebase;
#[cfg(test)]
mod tests;
mod tt;
mod tt_keys;
mod worker;

pub use control::{Control, Signals};
pub use job::{Driver, Job, Settings};
pub use node::{NodeType, SearchArgs};
pub use observer::{Observer, Unobserved};
pub use ordering::{Heuristic, MoveSource, policy};
pub use reason::{NodeResult, PruneRule, Reason};
pub use report::{Analysis, Progress, PvLine};
pub use root::{Role, Variation};
pub use rounds::Rounds;
pub use shared_histories::SharedHistories;
pub use single_thread::SingleThreadSearch;
pub use worker::{STACK_BYTES, Worker};

pub use crate::time::Limits;
