//! Thread voting: choosing one line from those of all the threads.

use crate::params;
use crate::score;
use crate::search::PvLine;

/// Puts the best thread's line first among the main thread's `lines`.
pub fn choose_best_thread(
    lines: &mut [PvLine],
    helpers_lines: impl Iterator<Item = PvLine>,
    has_depth_limit: bool,
) {
    let ballots: Vec<PvLine> = lines.first().cloned().into_iter().chain(helpers_lines).collect();
    // A fixed depth and several lines are the main thread's to deliver, unless a mate is known.
    let is_free_choice = params::use_thread_voting() && !has_depth_limit && lines.len() == 1;
    let chosen = if is_free_choice { elect(&ballots) } else { proven(&ballots) };
    if let Some(chosen) = chosen.filter(|&chosen| is_free_choice || chosen.score > lines[0].score) {
        promote(lines, chosen);
    }
}

/// Puts `chosen` first, in place of the line with the same move or else of the last one. It takes
/// the group's depth, because GUIs drop a line whose depth falls or differs from its fellows'.
fn promote(lines: &mut [PvLine], chosen: &PvLine) {
    let depth = if lines.len() == 1 { lines[0].depth.max(chosen.depth) } else { lines[0].depth };
    let same_move = lines.iter().position(|line| line.first_move() == chosen.first_move());
    let displaced = same_move.unwrap_or(lines.len() - 1);
    lines[..=displaced].rotate_right(1);
    lines[0] = PvLine { depth, ..chosen.clone() };
}

/// The shortest proven win, or else the shortest proven loss: a thread without it has just not
/// seen it yet.
fn proven(lines: &[PvLine]) -> Option<&PvLine> {
    let decisive = lines.iter().filter(|line| score::is_decisive(line.score));
    decisive.rev().max_by_key(|line| (score::is_win(line.score), line.score.abs(), line.depth))
}

/// Each line backs its first move, the more for a higher score and a greater depth. The deepest
/// line of the winning move is chosen, and the earliest among equals.
fn elect(lines: &[PvLine]) -> Option<&PvLine> {
    let lowest = lines.iter().map(|line| line.score).min()?;
    // The base weight gives even the thread with the lowest score a say.
    let weight = |line: &PvLine| {
        i64::from(line.score - lowest + params::vote_base_weight()) * i64::from(line.depth)
    };
    let support = |candidate: &PvLine| -> i64 {
        lines.iter().filter(|line| line.first_move() == candidate.first_move()).map(weight).sum()
    };
    proven(lines).or_else(|| lines.iter().rev().max_by_key(|line| (support(line), line.depth)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::score::{Score, mate_at, mated_at};

    fn winner(ballots: &[(usize, Score, i32)]) -> (Score, i32) {
        let moves = Position::start().legal_moves();
        let line = |&(mv, score, depth): &(usize, Score, i32)| PvLine {
            score,
            depth,
            selective_depth: 0,
            moves: vec![moves[mv]],
        };
        let lines: Vec<PvLine> = ballots.iter().map(line).collect();
        elect(&lines).map(|line| (line.score, line.depth)).unwrap()
    }

    #[test]
    fn agreement_beats_a_slightly_higher_score() {
        assert_eq!(winner(&[(0, 25, 10), (1, 20, 10), (1, 21, 11)]), (21, 11));
    }

    #[test]
    fn no_majority_overrules_a_mate_and_the_shortest_is_taken() {
        let crowd = [(0, 900, 40); 30];
        let mates = [(1, mate_at(9), 12), (2, mate_at(5), 3), (1, mate_at(9), 14)];
        assert_eq!(winner(&[&crowd[..], &mates].concat()), (mate_at(5), 3));
        assert_eq!(winner(&[&crowd[..], &[(1, mated_at(6), 7)]].concat()), (mated_at(6), 7));
    }
}
