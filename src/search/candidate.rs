//! A move that the move loop has reached, with what pruning and LMR need to know of it.

use super::node::Node;
use super::ordering::{HistoryContext, PolicyScore};
use super::played::Played;
use super::policy::LOGIT;
use super::searcher::Searcher;
use super::{MoveSource, Observer};
use crate::chess::Move;
use crate::params;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Played,
    /// The move count: its place in the order, from 1.
    pub number: i32,
    /// Its history score, with its correction history added.
    pub history: i32,
    /// The log-odds that it beats alpha, now that the moves before it have not.
    pub logit: i32,
    /// Only quiet moves that the policy ordered have one.
    pub policy: Option<PolicyScore>,
    /// The depth that its child gets unless it is reduced.
    pub depth: i32,
}

impl Candidate {
    /// `amount` for each unit by which the policy's logit is above `neutral`.
    #[inline(always)]
    pub fn per_logit_above(&self, neutral: i32, amount: i32) -> i32 {
        self.policy.map_or(0, |policy| (policy.logit - neutral) * amount / LOGIT)
    }
}

impl<O: Observer> Searcher<'_, O> {
    /// `policy` is the picker's view of the move.
    #[inline(always)]
    pub(super) fn candidate(
        &self,
        node: &Node,
        context: &HistoryContext,
        (mv, source): (Move, MoveSource),
        number: i32,
        policy: Option<PolicyScore>,
    ) -> Candidate {
        let played = Played::new(node.position, mv);
        let correction = self.histories.correction_rows(node).of(played);
        let weight = if mv.is_noisy() {
            params::history_noisy_correction()
        } else {
            params::history_quiet_correction()
        };
        Candidate {
            played,
            number,
            history: self.histories.of_move(node.position, context, played) + correction * weight,
            logit: match policy {
                Some(policy) => policy.logit + params::logit_quiet_offset(),
                None => usual_logit(source, number) + correction,
            },
            // The policy is trained on undecided games, so it cannot tell which moves mate.
            policy: policy.filter(|_| !self.in_mate_search),
            depth: node.args.depth - 1,
        }
    }
}

/// The logit of a move that the policy has not seen.
#[inline(always)]
fn usual_logit(source: MoveSource, number: i32) -> i32 {
    match source {
        MoveSource::Hash => params::logit_tt_move(),
        MoveSource::Killer => params::logit_killer(),
        MoveSource::GoodNoisy if number == 1 => params::logit_first_capture(),
        MoveSource::GoodNoisy => params::logit_later_capture(),
        _ => params::logit_bad_capture(),
    }
}
