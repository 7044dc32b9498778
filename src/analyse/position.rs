//! The analysis of one EPD or FEN record.

use std::fmt;

use super::analyst::Analyst;
use super::goal::Goal;
use crate::chess::Game;
use crate::eval::wdl;
use crate::formats::Fault;
use crate::formats::epd::Epd;
use crate::search::Analysis;

pub struct Finding {
    pub record: Epd,
    pub analysis: Analysis,
    /// The operations that set a goal, as the record has them.
    pub expected: Vec<String>,
    /// `None` if the record sets no goal.
    pub is_solved: Option<bool>,
}

impl Finding {
    /// Starts from an empty table, so that the result does not depend on earlier records.
    pub fn search(record: Epd, analyst: &mut Analyst) -> Result<Self, Fault> {
        let (mut goals, mut expected) = (Vec::new(), Vec::new());
        for operation in &record.operations {
            if let Some(goal) = Goal::parse(operation, &record.position) {
                goals.push(goal.map_err(|cause| Fault::new(record.line, cause))?);
                expected.push(format!("{} {}", operation.code, operation.operands));
            }
        }
        analyst.engine.clear();
        let analysis = analyst.search(&Game::new(record.position.clone()));
        let is_met = |goal: &Goal| analysis.lines.first().is_some_and(|best| goal.is_met_by(best));
        let is_solved = (!goals.is_empty()).then(|| goals.iter().all(is_met));
        Ok(Self { record, analysis, expected, is_solved })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { record, analysis, expected, is_solved } = self;
        let position = &record.position;
        let name = record.operands("id").map_or_else(|| position.to_fen(), str::to_owned);
        write!(f, "line {}: {name}", record.line)?;
        if let &Some(is_solved) = is_solved {
            let verdict = if is_solved { "solved" } else { "missed" };
            write!(f, ": {verdict} ({})", expected.join("; "))?;
        }
        writeln!(f)?;
        if analysis.lines.is_empty() {
            writeln!(f, "  {}", if position.in_check() { "checkmate" } else { "stalemate" })?;
        }
        analysis.lines.iter().try_for_each(|line| {
            let score = wdl::in_pawns(line.score, position);
            writeln!(f, "{score:>8}  depth {:<3} {}", line.depth, position.line_to_san(&line.moves))
        })
    }
}
