//! The words that both pictures use.

use crate::chess::Position;
use crate::score::{self, INFINITE, Score};
use crate::search::{MoveSource, NodeType, PruneRule, Reason};
use crate::tree::record::{Drawn, Ending, Evidence, Step, Supplier, name_of};

/// A step's name in the position that it is taken from.
pub fn step_name(step: Step, from: Option<&Position>) -> String {
    let san = |mv| from.map(|position| position.to_san(mv)).unwrap_or_default();
    match step {
        Step::Root => "root".to_owned(),
        Step::Move(mv) => san(mv),
        Step::NullMove => "null move".to_owned(),
        Step::Branch(branch) => format!("branch {branch}"),
        Step::Without(mv) => format!("singular search of {}", san(mv)),
        Step::Razoring => "razoring qsearch".to_owned(),
        Step::Verification => "NMP verification".to_owned(),
    }
}

pub fn rule_name(rule: PruneRule) -> String {
    match rule {
        PruneRule::LateMove => "LMP".to_owned(),
        PruneRule::Exchange => "SEE pruning".to_owned(),
        _ => format!("{} pruning", name_of(rule).replace('_', " ")),
    }
}

/// A score of the side to move at `ply`. Mates are in moves from the root, as the result gives
/// them. A window's edge can lie between two mates, and then has a half.
pub fn score_text(score: Score, ply: usize) -> String {
    let sign = if score < 0 { "-" } else { "" };
    match score.abs() {
        INFINITE.. => format!("{sign}∞"),
        _ if score::is_mate(score) => {
            let root_wins = (score > 0) == ply.is_multiple_of(2);
            let halves = score::plies_to_end(score) + i32::from(root_wins);
            format!("{sign}M{}", f64::from(halves) / 2.0)
        }
        _ => score.to_string(),
    }
}

impl Drawn {
    fn score_text(&self, score: Score) -> String {
        score_text(score, self.node.args.ply)
    }

    fn move_name(&self, step: Step) -> String {
        step_name(step, self.position.as_ref())
    }

    pub(super) fn window(&self) -> String {
        let args = self.node.args;
        format!("({}, {})", self.score_text(args.alpha), self.score_text(args.beta))
    }

    pub(super) fn bounded_score(&self) -> String {
        let relation = match self.node.actual_type() {
            NodeType::Pv => "=",
            NodeType::Cut => "≥",
            NodeType::All => "≤",
        };
        format!("{relation} {}", self.score_text(self.node.score))
    }

    pub(super) fn reason(&self) -> String {
        let node = &self.node;
        if let Some(cutoff) = node.cutoff {
            let supplier = match cutoff.supplier {
                Supplier::Stage(MoveSource::Hash) => "TT move".to_owned(),
                other => other.to_string().replace('_', " "),
            };
            let name = self.move_name(cutoff.step);
            return format!("cutoff by {name} (move {}, {supplier})", cutoff.number);
        }
        let Ending::Search(reason) = node.ending else { return "evaluated".to_owned() };
        let [alpha, beta] = [node.args.alpha, node.args.beta].map(|edge| self.score_text(edge));
        match (reason, node.evidence) {
            (Reason::Searched, _) => match node.actual_type() {
                NodeType::Pv => "value inside the window".to_owned(),
                NodeType::Cut => "score reached beta".to_owned(),
                NodeType::All => "no move beat alpha".to_owned(),
            },
            (Reason::Table, Some(Evidence::TtEntry { best, depth })) => {
                format!("TT cutoff: {} at depth {depth}", self.tt_finding(best))
            }
            (Reason::ReverseFutility, Some(Evidence::Margin { eval, margin })) => {
                format!("RFP: eval {eval} ≥ beta {beta} + margin {margin}")
            }
            (Reason::NullMove, Some(Evidence::Margin { eval, margin })) => {
                format!("NMP: eval {eval} ≥ beta {beta} + margin {margin}")
            }
            (Reason::Razoring, Some(Evidence::Margin { eval, margin })) => {
                format!("razoring: eval {eval} ≤ alpha {alpha} - margin {margin}")
            }
            (Reason::ProbCut, _) => "ProbCut".to_owned(),
            _ => name_of(reason).replace('_', " "),
        }
    }

    /// What the earlier search behind a TT cutoff found.
    fn tt_finding(&self, best: Option<Step>) -> String {
        match (self.node.actual_type(), best.map(|step| self.move_name(step))) {
            (NodeType::All, _) => "no move beat alpha".to_owned(),
            (NodeType::Cut, Some(name)) => format!("refuted by {name}"),
            (NodeType::Pv, Some(name)) => format!("{name} was best"),
            (_, None) => "the score needed no move".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::{mate_at, mated_at};

    #[test]
    fn a_mate_has_the_number_of_the_result_at_every_ply() {
        for score in [mate_at(1), mate_at(3), mate_at(9), mated_at(2), mated_at(8)] {
            let moves = score::moves_to_mate(score).unwrap().abs();
            let signs = if score > 0 { ["", "-"] } else { ["-", ""] };
            let texts = [score_text(score, 0), score_text(-score, 1)];
            assert_eq!(texts, signs.map(|sign| format!("{sign}M{moves}")));
        }
        assert_eq!(score_text(mate_at(3) + 1, 0), "M1.5");
    }
}
