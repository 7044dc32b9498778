//! A move that the move loop has reached, with what pruning and LMR need to know of it.

use super::ordering::PolicyScore;
use super::played::Played;
use super::policy::LOGIT;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Played,
    /// The move count: its place in the order, from 1.
    pub number: i32,
    pub history: i32,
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
