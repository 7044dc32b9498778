//! The move policy: for each quiet move, the logit (log-odds) that it beats alpha. It orders the
//! moves, and feeds LMR, LMP and futility pruning. `rookery-tuning policy` trains it.

mod by_square;
mod features;
mod sample;
mod weights;

pub use features::{MOVE_FEATURES, MoveFeatures, PolicyContext};
pub use sample::{MoveLabel, PolicySample};
pub use weights::{
    HISTORY_SCORES, HISTORY_UNIT, HistoryScores, LOGIT, NODE_BUCKETS, POLICY, Policy, node_bucket,
};
