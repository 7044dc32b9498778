//! The rows of the page, packed to keep it small. `page/rows.js` unpacks them.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::caption::{rule_name, score_text};
use super::scene::Scene;
use crate::chess::{MoveKind, Position};
use crate::search::Reason;
use crate::tree::Explanation;
use crate::tree::record::{Drawn, Ending, Step, name_of};

/// A row before it is packed: a node, a node's pruned moves, or a PV move that has no node.
#[derive(Default)]
struct Row {
    parent: Option<usize>,
    name: String,
    /// The node's type, or else `pruned` or `sequel`.
    kind: String,
    expected: String,
    window: String,
    score: String,
    reason: String,
    /// The entries of `page/words.html` that explain the row, with spaces between them.
    words: String,
    fen: String,
    /// Depth, ply, the nodes of the subtree, and the children searched.
    numbers: [u64; 4],
    /// Where the move starts and ends.
    squares: Option<[usize; 2]>,
    /// The row that first reached this position by other moves; -1 if that is left out.
    first_visit: Option<isize>,
}

#[derive(Serialize)]
struct Packed(Option<usize>, [usize; 8], [u64; 4], Option<[usize; 2]>, Option<isize>);

#[derive(Default, Serialize)]
pub struct Rows {
    /// Each text once, since most are the same for many rows.
    texts: Vec<String>,
    #[serde(skip)]
    text_indices: HashMap<String, usize>,
    /// The scene's nodes come first, so a node's index is that of its row.
    rows: Vec<Packed>,
    /// The rows of the whole PV, from a root.
    pv: Vec<usize>,
}

impl Rows {
    pub fn new(scene: &Scene, explanation: &Explanation) -> Self {
        let mut rows = Self { pv: scene.pv.clone(), ..Self::default() };
        for drawn in &scene.nodes {
            rows.add(node_row(scene, drawn));
        }
        rows.complete_pv(scene, explanation);
        for (index, drawn) in scene.nodes.iter().enumerate() {
            rows.add_pruned(index, drawn);
        }
        rows
    }

    fn add(&mut self, row: Row) {
        let Row { name, kind, expected, window, score, reason, words, fen, .. } = row;
        let texts = [name, kind, expected, window, score, reason, words, fen].map(|text| {
            *self.text_indices.entry(text).or_insert_with_key(|text| {
                self.texts.push(text.clone());
                self.texts.len() - 1
            })
        });
        self.rows.push(Packed(row.parent, texts, row.numbers, row.squares, row.first_visit));
    }

    /// Gives rows to the PV's moves beyond its last drawn node, so that it can always be followed.
    fn complete_pv(&mut self, scene: &Scene, explanation: &Explanation) {
        if self.pv.is_empty() {
            // The last passes are left out, so the PV starts from the last that is drawn.
            self.pv.extend(scene.nodes.iter().rposition(|drawn| drawn.node.parent.is_none()));
        }
        let Some(last) = self.pv.last().map(|&index| scene.nodes[index]) else { return };
        let reason = match last.node.ending {
            _ if last.node.children > 0 => "its node is left out",
            Ending::Search(Reason::Table) => "searched elsewhere, and known from the TT",
            _ => "found without a search",
        };
        let (report, mut position) = (&explanation.report, last.position.clone());
        let moves = explanation.pv.iter().zip(&report.pv_names).zip(1usize..);
        for ((&step, name), ply) in moves.skip(self.pv.len() - 1) {
            position = step.play(position.as_ref());
            let score = if ply.is_multiple_of(2) { report.score } else { -report.score };
            self.add(Row {
                parent: self.pv.last().copied(),
                name: name.clone(),
                kind: "sequel".to_owned(),
                score: format!("= {}", score_text(score, ply)),
                reason: reason.to_owned(),
                words: "principal_variation".to_owned(),
                fen: fen(position.as_ref()),
                numbers: [0, ply as u64, 0, 0],
                squares: squares(step),
                ..Row::default()
            });
            self.pv.push(self.rows.len() - 1);
        }
    }

    /// One row for each rule that pruned some of a node's moves.
    fn add_pruned(&mut self, index: usize, drawn: &Drawn) {
        let Some(position) = &drawn.position else { return };
        let mut by_rule: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(mv, rule) in &drawn.pruned {
            by_rule.entry(rule).or_default().push(position.to_san(mv));
        }
        for (rule, moves) in by_rule {
            self.add(Row {
                parent: Some(index),
                name: format!("{} pruned", moves.len()),
                kind: "pruned".to_owned(),
                reason: format!("{}: {}", rule_name(rule), moves.join(" ")),
                words: name_of(rule),
                fen: position.to_fen(),
                numbers: [0, drawn.node.args.ply as u64, 0, 0],
                ..Row::default()
            });
        }
    }
}

fn node_row(scene: &Scene, drawn: &Drawn) -> Row {
    let (node, args) = (&drawn.node, drawn.node.args);
    let step_word = match node.step {
        Step::NullMove | Step::Verification => "null_move ",
        Step::Without(_) => "singular ",
        Step::Razoring => "razoring ",
        Step::Root | Step::Move(_) | Step::Branch(_) => "",
    };
    let ending_word = match node.cutoff {
        Some(_) => "cutoff".to_owned(),
        None => node.ending.to_string(),
    };
    let first_visit = scene.index_of(node.transposes).map_or(-1, |index| index as isize);
    Row {
        parent: scene.index_of(node.parent),
        name: scene.name(drawn),
        kind: name_of(node.actual_type()),
        expected: name_of(args.expected),
        window: drawn.window(),
        score: drawn.bounded_score(),
        reason: drawn.reason(),
        words: format!("{step_word}{ending_word}"),
        fen: fen(drawn.position.as_ref()),
        numbers: [args.depth.max(0) as u64, args.ply as u64, node.size, node.children],
        squares: squares(node.step),
        first_visit: node.transposes.and(Some(first_visit)),
    }
}

fn fen(position: Option<&Position>) -> String {
    position.map(Position::to_fen).unwrap_or_default()
}

/// Castling is encoded as the king taking its rook, but shown as the king's move.
fn squares(step: Step) -> Option<[usize; 2]> {
    let Step::Move(mv) = step else { return None };
    let to = if mv.is(MoveKind::Castle) { mv.castling_targets().0 } else { mv.to() };
    Some([mv.from().index(), to.index()])
}
