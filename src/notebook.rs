//! The conclusions of recent searches, which a hash file carries beside the table.
//!
//! A table alone makes a repeated search only a little cheaper, because principal variations are
//! always searched afresh. With its conclusion, a search goes on from the depth that it had reached.

use std::collections::VecDeque;

use crate::chess::{Game, Move};
use crate::score::{self, MAX_PLY};
use crate::search::{Job, Line};

const MOST_CONCLUSIONS: usize = 1024;
const MOST_LINES: usize = 16;

struct Conclusion {
    /// From `Job::fingerprint`.
    question: u64,
    lines: Vec<Line>,
    /// Only these are resumed: within one process, a repeated search starts from depth 1.
    is_from_file: bool,
}

/// Oldest first.
#[derive(Default)]
pub struct Notebook(VecDeque<Conclusion>);

impl Notebook {
    /// Keeps the lines, unless deeper ones for the same question are known.
    pub fn record(&mut self, question: u64, lines: &[Line]) {
        let Some(best) = lines.first() else { return };
        let lines = lines[..lines.len().min(MOST_LINES)].to_vec();
        if let Some(known) = self.0.iter_mut().find(|known| known.question == question) {
            if known.lines[0].depth <= best.depth {
                known.lines = lines;
            }
            return;
        }
        if self.0.len() == MOST_CONCLUSIONS {
            self.0.pop_front();
        }
        self.0.push_back(Conclusion { question, lines, is_from_file: false });
    }

    /// The lines that `job` can go on from; empty if it must start afresh.
    pub fn resume(&self, job: &Job) -> Vec<Line> {
        let (question, count) = (job.fingerprint(), job.line_count());
        let known = self.0.iter().find(|known| known.is_from_file && known.question == question);
        let is_usable = |line: &Line| {
            job.limits.depth.is_none_or(|depth| line.depth <= depth)
                && job.root_moves.contains(&line.first_move())
                && is_true_to(&job.game, line)
        };
        let lines = known.and_then(|known| known.lines.get(..count));
        lines.filter(|lines| lines.iter().all(is_usable)).unwrap_or_default().to_vec()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Conclusion { question, lines, .. } in &self.0 {
            bytes.extend(question.to_le_bytes());
            bytes.push(lines.len() as u8);
            for line in lines {
                bytes.extend((line.score as i16).to_le_bytes());
                bytes.extend([
                    line.depth as u8,
                    line.selective_depth as u8,
                    line.moves.len() as u8,
                ]);
                bytes.extend(line.moves.iter().flat_map(|mv| mv.bits().to_le_bytes()));
            }
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut conclusions = VecDeque::new();
        while !bytes.is_empty() && conclusions.len() < MOST_CONCLUSIONS {
            let (question, [count]) = (u64::from_le_bytes(take(&mut bytes)?), take(&mut bytes)?);
            let lines = (0..count.max(1)).map(|_| take_line(&mut bytes)).collect::<Option<_>>()?;
            conclusions.push_back(Conclusion { question, lines, is_from_file: true });
        }
        Some(Self(conclusions))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_line(bytes: &mut &[u8]) -> Option<Line> {
    let score = i16::from_le_bytes(take(bytes)?).into();
    let [depth, selective_depth, length] = take(bytes)?;
    let moves = (0..length).map(|_| Move::from_bits(u16::from_le_bytes(take(bytes)?)));
    let moves = moves.collect::<Option<_>>().filter(|_| length > 0)?;
    let line = Line { score, depth: depth.into(), selective_depth: selective_depth.into(), moves };
    (score.abs() < score::MATE && (1..MAX_PLY).contains(&depth.into())).then_some(line)
}

/// Whether the line is legal and, if it claims a mate, gives it.
fn is_true_to(game: &Game, line: &Line) -> bool {
    let start = game.position().clone();
    let end = line.moves.iter().try_fold(start, |at, &mv| at.is_legal(mv).then(|| at.play(mv)));
    end.is_some_and(|end| {
        !score::is_mate(line.score)
            || end.is_checkmate() && score::plies_to_end(line.score) == line.moves.len() as i32
    })
}
