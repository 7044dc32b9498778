//! One thread's search. Start reading at `alphabeta`; `root::deepen` is what calls it.

mod alphabeta;
mod control;
mod correction;
mod descend;
mod evaluate;
mod extend;
mod history;
mod hunt;
mod job;
mod learn;
mod node;
mod observer;
mod ordering;
mod picker;
pub mod prior;
mod prune;
mod quiesce;
mod recall;
mod reduce;
mod root;
mod rules;
mod skip;
mod solo;
mod stack;
mod tablebase;
mod worker;

pub use control::{Control, Signals};
pub use job::{Driver, Job, Settings};
pub use node::{NodeType, Reason, Task, Verdict};
pub use observer::{Observer, Unobserved};
pub use ordering::Heuristic;
pub use picker::Source;
pub use root::{Analysis, Line, Progress, Role};
pub use skip::Skip;
pub use solo::Solo;
pub use worker::{STACK_BYTES, Worker};

pub use crate::time::Limits;
