//! Watching the search that plays.

use super::limits::MAX_NODES;
use super::ordering::{Extras, Recent};
use super::record::{Ending, Evidence, Recorder, Spot, Step, Supplier};
use super::{Finding, Opening, Ordering, Refusal, Request};
use crate::chess::{Move, Position};
use crate::engine::DEFAULT_HASH_MEGABYTES;
use crate::eval::Evaluation;
use crate::score::Score;
use crate::search::{
    Driver, Heuristic, Limits, MoveSource, NodeResult, Observer, PruneRule, SearchArgs,
    SingleThreadSearch,
};
use crate::tt::Entry;

pub fn search(
    opening: &Opening,
    driver: Driver,
    request: &Request,
    recorder: &mut Recorder,
) -> Result<Finding, Refusal> {
    let mut solo = SingleThreadSearch::new(Evaluation::embedded()?, DEFAULT_HASH_MEGABYTES)?;
    solo.settings.driver = driver;
    let limits = Limits { nodes: Some(MAX_NODES), ..Limits::to_depth(request.depth) };
    let mut watcher = Watcher {
        recorder,
        ordering: request.ordering,
        extras: Extras::new(request.ordering),
        line: Vec::new(),
        next_step: None,
    };
    let analysis = solo.analyse(&opening.game, &limits, &mut watcher);
    let line = analysis.lines.first().filter(|_| analysis.nodes < MAX_NODES);
    let line = line.ok_or(Refusal::Unfinished)?;
    Ok(Finding { score: line.score, pv: line.moves.iter().copied().map(Step::Move).collect() })
}

/// A node that has been entered and not yet left.
struct Frame {
    position: Position,
    args: SearchArgs,
    recent: Recent,
    /// The move being searched, and whether it is the last best reply.
    trying: Option<(Move, bool)>,
    /// The moves that have been searched, pruned or excluded.
    seen: Vec<Move>,
}

struct Watcher<'a, 'b> {
    recorder: &'a mut Recorder<'b>,
    ordering: Ordering,
    extras: Extras,
    line: Vec<Frame>,
    /// Empty when the next node is the root, or its parent's position searched once more.
    next_step: Option<Step>,
}

impl Observer for Watcher<'_, '_> {
    fn iteration_started(&mut self, depth: i32) {
        self.recorder.begin_iteration(depth);
    }

    fn entered(&mut self, position: &Position, args: &SearchArgs) {
        let step = self.next_step.take().unwrap_or(match args.excluded {
            _ if self.line.is_empty() => Step::Root,
            Some(mv) => Step::Without(mv),
            None if args.depth <= 0 => Step::Razoring,
            None => Step::Verification,
        });
        let before = self.line.last().map_or_else(Recent::default, |parent| parent.recent);
        let recent = match step {
            Step::Move(mv) => before.then(Some(mv)),
            Step::NullMove => before.then(None),
            _ => before,
        };
        let seen = Vec::from_iter(args.excluded);
        let frame = Frame { position: position.clone(), args: *args, recent, trying: None, seen };
        self.line.push(frame);
        self.recorder.enter(step, Spot::Chess(position), args);
    }

    fn left(&mut self, result: NodeResult) {
        let Some(frame) = self.line.pop() else { return };
        let ending = Ending::Search(result.reason);
        self.recorder.leave(Spot::Chess(&frame.position), result.score, ending);
    }

    fn descending(&mut self, mv: Option<Move>) {
        self.next_step = Some(mv.map_or(Step::NullMove, Step::Move));
        if let (Some(mv), Some(frame)) = (mv, self.line.last_mut())
            && frame.args.depth > 0
            && frame.trying.is_none_or(|(last, _)| last != mv)
        {
            frame.trying = Some((mv, self.extras.is_last_reply(frame.recent, mv)));
            frame.seen.push(mv);
            self.extras.note_try(&frame.position, frame.recent, mv);
        }
    }

    fn probed(&mut self, entry: Option<&Entry>) {
        self.recorder.probe(entry.is_some());
        if let (Some(entry), Some(frame)) = (entry, self.line.last()) {
            let best = entry.best_move.filter(|&mv| frame.position.is_legal(mv)).map(Step::Move);
            self.recorder.note(Evidence::TtEntry { best, depth: entry.depth });
        }
    }

    fn beyond_margin(&mut self, eval: Score, margin: Score) {
        self.recorder.note(Evidence::Margin { eval, margin });
    }

    fn pruned(&mut self, mv: Move, rule: PruneRule) {
        let Some(frame) = self.line.last_mut() else { return };
        frame.seen.push(mv);
        self.recorder.prune(mv, rule);
    }

    fn pruned_quiets(&mut self, rule: PruneRule) {
        let Some(Frame { position, seen, .. }) = self.line.last_mut() else { return };
        position.for_each_quiet_move(|mv| {
            if !seen.contains(&mv) {
                seen.push(mv);
                self.recorder.prune(mv, rule);
            }
        });
    }

    fn cut_off(&mut self, mv: Move, number: i32, source: MoveSource) {
        let Some(frame) = self.line.last() else { return };
        let is_reply = source == MoveSource::Quiet && frame.trying == Some((mv, true));
        let supplier = if is_reply { Supplier::LastReply } else { Supplier::Stage(source) };
        if frame.args.depth > 0 {
            self.extras.note_cutoff(&frame.position, frame.recent, mv);
        }
        self.recorder.cut_off(Step::Move(mv), number, supplier);
    }

    fn uses(&self, heuristic: Heuristic) -> bool {
        self.ordering.uses(heuristic)
    }

    fn ordering_bonus(&self, position: &Position, mv: Move) -> i32 {
        self.line.last().map_or(0, |frame| self.extras.bonus(position, frame.recent, mv))
    }
}
