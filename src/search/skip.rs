//! Leaving out single moves that have little hope.

use super::Observer;
use super::node::Node;
use super::picker::Picker;
use super::prior::NAT;
use super::reduce::{Candidate, ONE_PLY, base_reduction};
use super::worker::Searcher;
use crate::{params, score};

const FUTILITY_DEPTH: i32 = 9;
/// Against a win every move looks futile, and a quicker win would never be found.
const FUTILITY_DEPTH_WHEN_WON: i32 = 2;
const FUTILITY_USUAL_ODDS: i32 = -2 * NAT;
const HISTORY_DEPTH: i32 = 5;

/// The rule that left a move out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Skip {
    /// So many moves have failed, or so much likelier ones, that the rest will too.
    LateMove,
    /// The evaluation is further below alpha than the move could make up.
    Futility,
    /// The move has failed again and again elsewhere.
    History,
    /// The move loses more material than the depth that is left could justify.
    Exchange,
}

impl<O: Observer> Searcher<'_, O> {
    /// Whether to leave this move out. Where that holds for all later quiet moves, they go too.
    #[inline(always)]
    pub(super) fn skips(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        if !may_skip(node) || self.is_hunting_check(node.position, candidate.played.mv) {
            return false;
        }
        let rule = if candidate.played.mv.is_quiet() {
            quiet_rule(node, candidate)
        } else {
            noisy_rule(node, candidate)
        };
        let Some(rule) = rule else { return false };
        self.observer.skipped(candidate.played.mv, rule);
        if matches!(rule, Skip::LateMove | Skip::Futility) {
            self.skip_quiets(picker, rule);
        }
        true
    }

    /// Once any further quiet move would be late or futile, none need be generated.
    #[inline(always)]
    pub(super) fn skip_hopeless_quiets(&mut self, node: &Node, tried: i32, picker: &mut Picker) {
        let depth = node.task.depth;
        let hope = params::futility_unseen() + params::futility_per_depth() * (depth - 2).max(0);
        if tried >= late_move_limit(depth, node.improving) && may_skip(node) {
            self.skip_quiets(picker, Skip::LateMove);
        } else if node.lead().is_some_and(|lead| lead + hope <= 0) && may_skip(node) {
            self.skip_quiets(picker, Skip::Futility);
        }
    }

    /// A hunt for mate must still reach the checks among them.
    #[inline(always)]
    fn skip_quiets(&mut self, picker: &mut Picker, rule: Skip) {
        if !self.is_hunting {
            picker.skip_quiets();
            self.observer.skipped_quiets(rule);
        }
    }
}

#[inline(always)]
fn may_skip(node: &Node) -> bool {
    !node.task.is_root() && node.position.officers(node.position.side_to_move()).any()
}

#[inline(always)]
fn quiet_rule(node: &Node, candidate: &Candidate) -> Option<Skip> {
    let (mv, depth) = (candidate.played.mv, node.task.depth);
    let most_shortfall = params::shortfall_base() + params::shortfall_per_depth() * depth;
    if candidate.number > late_move_limit(depth, node.improving)
        || candidate.odds.is_some_and(|odds| odds.shortfall > most_shortfall)
    {
        return Some(Skip::LateMove);
    }
    // The margins go by the depth that the move would really get.
    let likely_depth = (depth - base_reduction(depth, candidate) / ONE_PLY).max(0);
    let hope = params::futility_base()
        + params::futility_per_depth() * likely_depth
        + candidate.per_nat_above(FUTILITY_USUAL_ODDS, params::futility_per_nat());
    let is_won = score::is_win(node.task.alpha);
    if likely_depth <= if is_won { FUTILITY_DEPTH_WHEN_WON } else { FUTILITY_DEPTH }
        && node.lead().is_some_and(|lead| lead + hope <= 0)
        && !node.position.checks_directly(mv)
    {
        return Some(Skip::Futility);
    }
    if depth <= HISTORY_DEPTH && candidate.history < -params::history_prune_per_depth() * depth {
        return Some(Skip::History);
    }
    let bearable_loss = params::quiet_exchange_per_depth_squared() * likely_depth * likely_depth;
    (!node.position.exchange_gains(mv, -bearable_loss)).then_some(Skip::Exchange)
}

#[inline(always)]
fn noisy_rule(node: &Node, candidate: &Candidate) -> Option<Skip> {
    let bearable_loss = params::noisy_exchange_per_depth() * node.task.depth
        + candidate.history / params::noisy_exchange_history_divisor();
    (!node.position.exchange_gains(candidate.played.mv, -bearable_loss.max(0)))
        .then_some(Skip::Exchange)
}

/// How many moves are tried before the remaining quiet ones are dropped.
fn late_move_limit(depth: i32, improving: bool) -> i32 {
    let thousandths =
        params::late_move_base() + params::late_move_per_depth_squared() * depth * depth;
    (thousandths / 1000) >> u32::from(!improving)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_moves_are_tried_with_depth_and_when_improving() {
        assert!(late_move_limit(1, false) >= 1);
        assert!(late_move_limit(4, false) > late_move_limit(3, false));
        assert!(late_move_limit(4, true) > late_move_limit(4, false));
    }
}
