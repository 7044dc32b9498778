//! Chess as a game tree, with the draw rules of the search that plays.

use std::io;

use super::GameTree;
use crate::chess::{Color, KeyHistory, Move, Position};
use crate::eval::{Evaluation, Evaluator};
use crate::score::{self, DRAW, Score};
use crate::search::{NodeResult, Reason};
use crate::tree::ordering::{Recent, Situation, Textbook};
use crate::tree::record::{Spot, Supplier, mix};
use crate::tree::{Opening, Ordering};

pub struct ChessTree {
    /// The game so far and then the line being searched, each position with the moves just before.
    line: Vec<(Position, Recent)>,
    /// The root's index in `line`.
    root: usize,
    key_history: KeyHistory,
    evaluator: Evaluator,
    textbook: Textbook,
}

impl ChessTree {
    pub fn new(opening: &Opening, ordering: Ordering) -> io::Result<Self> {
        let evaluator = Evaluator::new(Evaluation::embedded()?, opening.position());
        let positions = opening.earlier.iter().chain([opening.position()]);
        Ok(Self {
            line: positions.map(|position| (position.clone(), Recent::default())).collect(),
            root: opening.earlier.len(),
            key_history: opening.game.key_history(),
            evaluator,
            textbook: Textbook::new(ordering),
        })
    }

    fn position(&self) -> &Position {
        situation(&self.line, self.root).position
    }
}

fn situation(line: &[(Position, Recent)], root: usize) -> Situation<'_> {
    let (position, recent) = &line[line.len() - 1];
    Situation { position, recent: *recent, ply: line.len() - 1 - root }
}

/// False only if `earlier` surely cannot come back: a move puts at most one piece back in place.
fn may_return(earlier: &Position, now: &Position, plies: i32) -> bool {
    let mut misplaced = [0; 2];
    for placed in earlier.placements() {
        let has_left = now.piece_on(placed.square) != Some(placed.piece);
        misplaced[placed.piece.color().index()] += i32::from(has_left);
    }
    let has_time = |side: Color, moves| misplaced[side.index()] <= moves;
    has_time(now.side_to_move(), (plies + 1) / 2) && has_time(!now.side_to_move(), plies / 2)
}

impl GameTree for ChessTree {
    type Move = Move;

    const REWARDS_DEEPENING: bool = true;

    fn spot(&self) -> Spot<'_> {
        Spot::Chess(self.position())
    }

    fn moves(&self, tt_move: Option<Move>, depth: i32) -> Vec<(Move, Supplier)> {
        self.textbook.sorted(situation(&self.line, self.root), tt_move, depth)
    }

    fn play(&mut self, mv: Move) {
        let at = situation(&self.line, self.root);
        self.textbook.note_try(at, mv);
        self.key_history.push(at.position);
        let child = at.position.play(mv);
        self.evaluator.push(&at.position.dirty_pieces(mv), &child);
        self.line.push((child, at.recent.then(Some(mv))));
    }

    fn take_back(&mut self) {
        self.line.pop();
        self.evaluator.pop();
        self.key_history.pop();
    }

    fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(situation(&self.line, self.root).position)
    }

    fn key(&self) -> u64 {
        self.position().key()
    }

    /// The earlier positions that can come back within `depth`; the others would only keep true
    /// transpositions apart. The fifty-move clock is not needed: two lines of one length to one
    /// position differ in it only if both have reset it, and then it cannot run out in time.
    fn history_key(&self, depth: i32) -> u64 {
        let now = self.position();
        let earlier = self.line.iter().enumerate().rev().skip(1).take(now.halfmove_clock().into());
        earlier
            .filter(|(_, (position, _))| may_return(position, now, depth))
            // A position up to the root must come back twice, and a later one only once.
            .map(|(index, (position, _))| mix(position.key(), u64::from(index > self.root)))
            .fold(0, u64::wrapping_add)
    }

    fn dead_end(&self) -> Option<NodeResult> {
        let Situation { position, ply, .. } = situation(&self.line, self.root);
        (position.count_legal_moves() == 0).then(|| match position.in_check() {
            true => Reason::Checkmate.gives(score::mated_at(ply)),
            false => Reason::Stalemate.gives(DRAW),
        })
    }

    fn draw(&self) -> Option<Reason> {
        let position = self.position();
        if position.is_fifty_move_draw() {
            Some(Reason::FiftyMoves)
        } else if position.has_insufficient_material() {
            Some(Reason::InsufficientMaterial)
        } else {
            self.key_history.is_repetition(position).then_some(Reason::Repetition)
        }
    }

    fn note_cutoff(&mut self, mv: Move, depth: i32) {
        self.textbook.note_cutoff(situation(&self.line, self.root), mv, depth);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    /// Visits the end of every line of `plies` that is not drawn first, and counts those that are.
    fn walk(tree: &mut ChessTree, plies: i32, visit: &mut dyn FnMut(&mut ChessTree)) -> u64 {
        if tree.draw().is_some() {
            return 1;
        }
        if plies == 0 {
            visit(tree);
            return 0;
        }
        let moves = tree.position().legal_moves();
        let draws_after = |mv| {
            tree.play(mv);
            let draws = walk(tree, plies - 1, visit);
            tree.take_back();
            draws
        };
        moves.into_iter().map(draws_after).sum()
    }

    #[test]
    fn lines_that_share_a_tt_entry_have_the_same_draws_ahead() {
        for (clock, moves) in [(0, ""), (0, "h1g1 a8b8 g1h1 b8a8"), (93, "")] {
            let start = Position::from_fen(&format!("k7/8/8/p7/P7/8/7P/7K w - - {clock} 60"));
            let opening = Opening::new(start.unwrap()).after(moves).unwrap();
            let tree = &mut ChessTree::new(&opening, Ordering::NONE).unwrap();
            let (mut by_entry, mut by_position) = (HashMap::new(), HashSet::new());
            let mut lines = 0;
            walk(tree, 4, &mut |tree| {
                for depth in 1..=3 {
                    let draws = walk(tree, depth, &mut |_| {});
                    let entry = (tree.key(), depth, tree.history_key(depth));
                    assert_eq!(*by_entry.entry(entry).or_insert(draws), draws);
                    by_position.insert((tree.key(), depth, draws));
                    lines += 1;
                }
            });
            let positions: HashSet<_> = by_entry.keys().map(|entry| (entry.0, entry.1)).collect();
            assert!(by_position.len() > positions.len(), "the position alone must not be enough");
            assert!(by_entry.len() < lines, "some lines must share an entry");
        }
    }
}
