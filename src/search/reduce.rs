//! The search of one move: late moves are scouted at reduced depth, and again if they surprise.

use super::control::Stopped;
use super::history::Played;
use super::node::Node;
use super::picker::Odds;
use super::prior::NAT;
use super::worker::Searcher;
use super::{NodeType, Observer};
use crate::chess::{MAX_MOVES, Position};
use crate::params;
use crate::score::Score;

/// Reductions are summed in fractions of a ply.
pub const ONE_PLY: i32 = 1024;

/// A move that the loop has reached.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub played: Played,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    pub odds: Option<Odds>,
    /// The depth that its child gets unless it is reduced.
    pub depth: i32,
}

impl Candidate {
    /// `amount` for each nat by which the move's log-odds are above `usual`, if it has any.
    #[inline(always)]
    pub fn per_nat_above(&self, usual: i32, amount: i32) -> i32 {
        self.odds.map_or(0, |odds| (odds.own - usual) * amount / NAT)
    }
}

impl<O: Observer> Searcher<'_, O> {
    /// Principal variation search: only the first move gets the full window. The others are asked
    /// whether they beat alpha, and are searched properly only if they do.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        best_score: Score,
    ) -> Result<Score, Stopped> {
        let task = node.task;
        self.after_move(node, candidate.played, |this, child| {
            let mut depth = candidate.depth;
            if depth < task.depth && this.is_forcing(node, child) {
                depth += 1;
            }
            if candidate.number > 1 {
                let score;
                (score, depth) =
                    this.scout(node, child, &Candidate { depth, ..*candidate }, best_score)?;
                if score <= task.alpha || !task.is_pv() {
                    return Ok(score);
                }
            }
            this.search_child(child, task.child(depth, task.expected.of_first_child()))
        })
    }

    /// Whether a later move beats alpha: its zero-window score, and the depth that it deserves.
    #[inline(always)]
    fn scout(
        &mut self,
        node: &Node,
        child: &Position,
        candidate: &Candidate,
        best_score: Score,
    ) -> Result<(Score, i32), Stopped> {
        let task = node.task;
        let mut depth = candidate.depth;
        let reduced = (depth - self.reduction(node, child, candidate) / ONE_PLY).max(1);
        if reduced < depth {
            self.stack[task.ply].reduction = depth - reduced;
            let score =
                self.search_child(child, task.scout(task.alpha + 1, reduced, NodeType::Cut));
            self.stack[task.ply].reduction = 0;
            let score = score?;
            if score <= task.alpha {
                return Ok((score, depth));
            }
            if !task.is_root() {
                depth +=
                    i32::from(score > best_score + params::deeper_research_margin() + 2 * depth)
                        - i32::from(score < best_score + params::shallower_research_margin());
            }
            if depth <= reduced {
                return Ok((score, depth));
            }
        }
        let full = task.scout(task.alpha + 1, depth, task.expected.of_later_child());
        Ok((self.search_child(child, full)?, depth))
    }

    /// Late-move reduction, in fractions of a ply.
    #[inline(always)]
    fn reduction(&self, node: &Node, child: &Position, candidate: &Candidate) -> i32 {
        let task = node.task;
        let when = |applies: bool, amount: i32| i32::from(applies) * amount;
        let doubt = node.eval.map_or(0, |eval| eval.doubt().min(200));
        base_reduction(task.depth, candidate)
            + when(task.expected == NodeType::Cut, params::reduction_cut_node())
            + when(!node.improving, params::reduction_not_improving())
            + when(
                node.hash_move.is_some_and(|mv| mv.is_noisy()),
                params::reduction_noisy_hash_move(),
            )
            + when(self.stack[task.ply + 1].cutoffs > 2, params::reduction_many_cutoffs())
            + self.reduction_for_freedom(child)
            - when(task.is_pv() || task.is_root(), params::reduction_pv())
            - when(node.was_pv, params::reduction_was_pv())
            - when(child.in_check(), params::reduction_check())
            - doubt * params::reduction_correction()
    }
}

/// The part of a reduction that comes from the depth, the move's lateness, history and odds.
#[inline(always)]
pub fn base_reduction(depth: i32, candidate: &Candidate) -> i32 {
    let (base, scale, history_weight) = if candidate.played.mv.is_quiet() {
        (
            params::reduction_quiet_base(),
            params::reduction_quiet_scale(),
            params::reduction_quiet_history(),
        )
    } else {
        (
            params::reduction_noisy_base(),
            params::reduction_noisy_scale(),
            params::reduction_noisy_history(),
        )
    };
    let logarithm = |value: i32| LOGARITHMS[value as usize % MAX_MOVES];
    base + logarithm(depth) * logarithm(candidate.number) / 1024 * scale / 1024
        - candidate.history * history_weight / 1024
        - candidate.per_nat_above(params::reduction_usual_odds(), params::reduction_per_nat())
}

/// 1024 ln(n), summed in integers so that every platform searches the same tree.
static LOGARITHMS: [i32; MAX_MOVES] = {
    let mut table = [0; MAX_MOVES];
    let (mut n, mut sum) = (2, 0);
    while n < MAX_MOVES {
        // ln(n / (n - 1)) = 2 artanh(1 / (2n - 1)), and two terms of that series are enough.
        let odd = 2 * n as i64 - 1;
        sum += (2 << 30) / odd + (2 << 30) / (3 * odd * odd * odd);
        table[n] = (sum >> 20) as i32;
        n += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithms_are_close_to_the_real_ones() {
        for (n, &logarithm) in LOGARITHMS.iter().enumerate().skip(1) {
            assert!((f64::from(logarithm) - 1024.0 * (n as f64).ln()).abs() < 4.0, "{n}");
        }
    }

    #[test]
    fn reductions_grow_with_depth_and_lateness_and_shrink_with_history_and_odds() {
        let position = Position::start();
        let played = Played::new(&position, position.legal_moves()[0]);
        let reduction = |depth, number, history, own| {
            let odds = Some(Odds { own, shortfall: 0 });
            base_reduction(depth, &Candidate { played, number, history, odds, depth })
        };
        assert!(reduction(12, 5, 0, 0) > reduction(6, 5, 0, 0));
        assert!(reduction(6, 20, 0, 0) > reduction(6, 5, 0, 0));
        assert!(reduction(6, 5, 9000, 0) < reduction(6, 5, 0, 0));
        assert!(reduction(6, 5, 0, NAT) < reduction(6, 5, 0, 0));
    }
}
