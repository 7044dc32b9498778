//! What an EPD record expects of a search: `bm`, `am` and `dm`.

use crate::chess::{Move, Position};
use crate::formats::epd::Operation;
use crate::formats::excerpt;
use crate::score;
use crate::search::PvLine;

pub enum Goal {
    Play(Vec<Move>),
    Avoid(Vec<Move>),
    /// In at most this many moves; negative if the side to move is mated.
    Mate(i32),
}

impl Goal {
    /// `None` for an operation that expects nothing.
    pub fn parse(operation: &Operation, position: &Position) -> Option<Result<Self, String>> {
        let Operation { code, operands } = operation;
        let goal = match (code.as_str(), operands.strip_prefix('#')) {
            ("bm" | "dm", Some(length)) => mate(length),
            ("dm", None) => mate(operands),
            ("bm", None) => moves(operands, position).map(Self::Play),
            ("am", _) => moves(operands, position).map(Self::Avoid),
            _ => return None,
        };
        Some(goal.map_err(|cause| format!("{code}: {cause}")))
    }

    pub fn is_met_by(&self, best: &PvLine) -> bool {
        match self {
            Self::Play(moves) => moves.contains(&best.first_move()),
            Self::Avoid(moves) => !moves.contains(&best.first_move()),
            Self::Mate(wanted) => score::moves_to_mate(best.score).is_some_and(|found| {
                found.signum() == wanted.signum() && found.unsigned_abs() <= wanted.unsigned_abs()
            }),
        }
    }
}

fn mate(length: &str) -> Result<Goal, String> {
    let moves = length.parse().ok().filter(|&moves| moves != 0);
    moves.map(Goal::Mate).ok_or_else(|| format!("{} is not the length of a mate", excerpt(length)))
}

fn moves(list: &str, position: &Position) -> Result<Vec<Move>, String> {
    let parse = |word: &str| {
        let mv = position.parse_move(word);
        mv.ok_or_else(|| format!("{} is illegal or ambiguous", excerpt(word)))
    };
    let list = list.replace(',', " ");
    let moves: Vec<Move> = list.split_whitespace().map(parse).collect::<Result<_, _>>()?;
    if moves.is_empty() { Err("no move is given".to_owned()) } else { Ok(moves) }
}
