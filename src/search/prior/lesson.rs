//! Lessons for the prior: nodes at which every quiet move is searched, to see which would do.

use super::{Cues, Records, setting};
use crate::chess::{Move, PieceKind};
use crate::search::control::Stopped;
use crate::search::history::{Context, Played};
use crate::search::node::Node;
use crate::search::picker::Picker;
use crate::search::worker::Searcher;
use crate::search::{Observer, Source};

pub struct Lesson {
    pub setting: usize,
    pub trials: Vec<Trial>,
}

/// A quiet move as the prior saw it before any was searched, and how it did.
pub struct Trial {
    pub kind: PieceKind,
    pub cues: Cues,
    pub records: Records,
    pub beats_alpha: bool,
}

impl<O: Observer> Searcher<'_, O> {
    /// Does nothing unless the observer asks, which it never does in play.
    #[inline(always)]
    pub(in crate::search) fn offer_lesson(&mut self, node: &Node) -> Result<(), Stopped> {
        if self.observer.wants_lesson(&node.task, node.lead()) {
            let trials = self.try_quiets(node)?;
            self.observer.taught(Lesson { setting: setting(node), trials });
        }
        Ok(())
    }

    /// Empty if an earlier move beats alpha, since the prior would then not be asked.
    fn try_quiets(&mut self, node: &Node) -> Result<Vec<Trial>, Stopped> {
        let position = node.position;
        let context = Context::new(position, &self.stack, node.task.ply);
        let hints = self.hints(node);
        let mut picker = Picker::all(hints);
        let mut quiets = Vec::new();
        while let Some((mv, source)) = picker.next(self.adviser(node, &context)) {
            match source {
                Source::Countermove | Source::Quiet => quiets.push(mv),
                Source::BadNoisy => {}
                _ if self.beats_alpha(node, mv)? => return Ok(Vec::new()),
                _ => {}
            }
        }
        let adviser = self.adviser(node, &context);
        let scene = adviser.scene();
        let untried = |&mv: &Move| Trial {
            kind: position.mover(mv).kind(),
            cues: scene.cues_from(position.mover(mv), mv.from())(mv.to()),
            records: adviser.records(Played::new(position, mv), Some(mv) == hints.countermove),
            beats_alpha: false,
        };
        let mut trials: Vec<_> = quiets.iter().map(untried).collect();
        for (trial, mv) in trials.iter_mut().zip(quiets) {
            trial.beats_alpha = self.beats_alpha(node, mv)?;
        }
        Ok(trials)
    }

    fn beats_alpha(&mut self, node: &Node, mv: Move) -> Result<bool, Stopped> {
        let task = node.task;
        let scout = task.scout(task.alpha + 1, task.depth - 1, task.expected.of_later_child());
        let played = Played::new(node.position, mv);
        let score = self.after_move(node, played, |this, child| this.search_child(child, scout))?;
        Ok(score > task.alpha)
    }
}
