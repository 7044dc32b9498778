//! Searching deeper or shallower than asked, where the node's circumstances call for it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::control::Stopped;
use super::node::Node;
use super::worker::Searcher;
use super::{NodeType, Observer, Reason, Task, Verdict};
use crate::params;
use crate::score::{self, Bound, MAX_PLY};

/// From this depth a node without a hash move is searched one ply less.
const UNGUIDED_DEPTH: i32 = 4;
/// A reduction this large is partly taken back if the move turns out to be sound.
const LARGE_REDUCTION: i32 = 3;
/// At these depths, the moves after one that has raised alpha get a ply less.
const SATISFIED_DEPTHS: Range<i32> = 3..14;

/// Once a good move is known, a still better one is less likely and less needed.
#[inline(always)]
pub(super) fn ease_off(task: &mut Task) {
    if SATISFIED_DEPTHS.contains(&task.depth) && !task.is_root() && !score::is_decisive(task.alpha)
    {
        task.depth -= 1;
    }
}

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub(super) fn adjust_depth(&mut self, node: &mut Node) {
        let task = &mut node.task;
        if task.is_root() || task.excluded.is_some() {
            return;
        }
        // Hindsight: the parent chose its reduction without seeing what its move did.
        let reduction = self.stack.before(task.ply, 1).reduction;
        if let Some(windfall) = node.windfall {
            if reduction >= LARGE_REDUCTION && windfall < 0 {
                task.depth += 1;
            } else if reduction > 0
                && task.depth > 1
                && windfall > params::hindsight_reduce_margin()
            {
                task.depth -= 1;
            }
        }
        // Internal iterative reduction: a cheap search now leaves a hash move for the next visit.
        if node.hash_move.is_none()
            && task.expected != NodeType::All
            && task.depth >= UNGUIDED_DEPTH
        {
            task.depth -= 1;
        }
        task.depth = task.depth.min(MAX_PLY as i32);
    }

    /// Singular extension. A shallow search without the hash move shows whether it stands alone:
    /// if so, everything hangs on it and it gets more depth. If another move also reaches beta, the
    /// node is cut (multi-cut).
    #[inline(always)]
    pub(super) fn extend_hash_move(
        &mut self,
        node: &Node,
    ) -> Result<ControlFlow<Verdict, i32>, Stopped> {
        let task = node.task;
        let (Some(entry), Some(mv)) = (node.entry, node.hash_move) else { return Ok(Continue(0)) };
        if task.depth < params::singular_depth() + i32::from(node.was_pv)
            || task.is_root()
            || task.excluded.is_some()
            || task.ply >= 2 * self.root_depth as usize
            || entry.depth < task.depth - 3
            || entry.bound == Bound::Upper
            || score::is_decisive(entry.score)
        {
            return Ok(Continue(0));
        }
        let caution = 1 + i32::from(node.was_pv && !task.is_pv());
        let bar = entry.score - task.depth * caution * params::singular_margin_sixteenths() / 16;
        let expected = if task.is_pv() { NodeType::All } else { task.expected };
        let without = Task::zero_window(bar, (task.depth - 1) / 2, task.ply, expected);
        let runner_up = self.search(node.position, Task { excluded: Some(mv), ..without })?;

        let lead = bar - runner_up;
        Ok(if lead > 0 {
            let double = !task.is_pv() && lead > params::double_extension_margin();
            let triple = double && mv.is_quiet() && lead > params::triple_extension_margin();
            Continue(1 + i32::from(double) + i32::from(triple))
        } else if runner_up >= task.beta && !task.is_pv() && !score::is_decisive(runner_up) {
            Break(Reason::MultiCut.gives(runner_up))
        } else if entry.score >= task.beta || task.expected == NodeType::Cut {
            Continue(-2)
        } else {
            Continue(0)
        })
    }
}
