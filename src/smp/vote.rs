//! Choosing one line from those of all the threads.

use crate::score::{self, Score};
use crate::search::Line;

/// Gives even the thread with the lowest score a say.
const BASE_WEIGHT: Score = 12;

/// The shortest proven win, or else the shortest proven loss: a thread without it has just not
/// seen it yet.
pub fn proven(lines: &[Line]) -> Option<&Line> {
    let decisive = lines.iter().filter(|line| score::is_decisive(line.score));
    decisive.rev().max_by_key(|line| (score::is_win(line.score), line.score.abs(), line.depth))
}

/// Each line backs its first move, the more for a higher score and a greater depth. The deepest
/// line of the winning move is chosen, and the earliest among equals.
pub fn elect(lines: &[Line]) -> Option<&Line> {
    let lowest = lines.iter().map(|line| line.score).min()?;
    let weight = |line: &Line| i64::from(line.score - lowest + BASE_WEIGHT) * i64::from(line.depth);
    let support = |candidate: &Line| -> i64 {
        lines.iter().filter(|line| line.first_move() == candidate.first_move()).map(weight).sum()
    };
    proven(lines).or_else(|| lines.iter().rev().max_by_key(|line| (support(line), line.depth)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::score::{mate_at, mated_at};

    fn winner(ballots: &[(usize, Score, i32)]) -> (Score, i32) {
        let moves = Position::start().legal_moves();
        let line = |&(mv, score, depth): &(usize, Score, i32)| Line {
            score,
            depth,
            selective_depth: 0,
            moves: vec![moves[mv]],
        };
        let lines: Vec<Line> = ballots.iter().map(line).collect();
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
