//! What the policy is trained on.

use super::features::MoveFeatures;
use super::weights::HistoryScores;
use crate::chess::PieceKind;

/// A node at which every quiet move was searched.
pub struct PolicySample {
    pub node_bucket: usize,
    pub moves: Vec<MoveLabel>,
}

/// A quiet move as the policy saw it before any was searched, and how it did.
pub struct MoveLabel {
    pub kind: PieceKind,
    pub features: MoveFeatures,
    pub history: HistoryScores,
    pub beats_alpha: bool,
}
