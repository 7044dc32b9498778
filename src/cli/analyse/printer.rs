//! Writes each record as soon as it is done, and at the end the totals.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;

use crate::analyse::{self, Analyst, Finding, Page, Performance, Summary, json};
use crate::cli::outcome::Outcome;
use crate::formats::Fault;
use crate::formats::pgn::{Epilogue, Pgn};

#[derive(Default)]
pub struct RecordCounts {
    records: u64,
    faults: u64,
    scored: u64,
    solved: u64,
}

pub struct Printer {
    /// Of the input.
    pub name: String,
    pub is_json: bool,
    pub page: Option<Page>,
    pub bar: ProgressBar,
    pub counts: RecordCounts,
    pub summary: Summary,
}

impl Printer {
    pub fn position(&mut self, finding: &Finding) -> Outcome {
        self.counts.records += 1;
        self.counts.scored += u64::from(finding.is_solved.is_some());
        self.counts.solved += u64::from(finding.is_solved == Some(true));
        self.bar.inc(1);
        if self.is_json {
            self.print(json::of_finding(finding)? + "\n")
        } else {
            self.print(finding)
        }
    }

    /// `epilogue` is asked for when the searches are over, by when a pipe has had time to bring it.
    pub fn game(
        &mut self,
        mut pgn: Pgn,
        analyst: &mut Analyst,
        epilogue: impl FnOnce() -> Option<Epilogue>,
    ) -> Outcome {
        self.warn_of(&pgn.warnings)?;
        match &pgn.damage {
            // JSON has no place for the unread rest, so part of a game would pass for all of it.
            Some(damage) if self.is_json => return self.fault(damage),
            Some(damage) => self.fault(damage)?,
            None => self.counts.records += 1,
        }
        let (mut reviews, mut so_far) = (Vec::new(), [Performance::default(); 2]);
        for review in analyse::review(&pgn, analyst) {
            self.bar.inc(1);
            if self.is_json {
                let mover = &mut so_far[review.before.side_to_move().index()];
                mover.add(&review);
                self.print(json::of_review(&review, mover, &pgn, self.counts.records)? + "\n")?;
            }
            reviews.push(review);
        }
        self.summary.add_game(&pgn.tags, &reviews);
        if self.is_json && self.page.is_none() {
            return Ok(());
        }
        if let Some(Epilogue { comments, warnings }) = epilogue() {
            self.warn_of(&warnings)?;
            comments.into_iter().for_each(|text| pgn.main_line.add_comment(text));
        }
        analyse::annotate(&mut pgn, &reviews);
        if !self.is_json {
            self.print(&pgn)?;
        }
        let Some(page) = &mut self.page else { return Ok(()) };
        let added = page.add_game(&pgn, &reviews, &self.summary);
        Ok(added.map_err(|cause| cannot_write(page.path(), cause))?)
    }

    /// Remarks that came too late for their game, or follow one that was left out.
    pub fn epilogue(&self, epilogue: &Epilogue) -> Outcome {
        self.warn_of(&epilogue.warnings)?;
        if self.is_json || self.counts.records == 0 { Ok(()) } else { self.print(epilogue) }
    }

    pub fn fault(&mut self, fault: &Fault) -> Outcome {
        self.counts.records += 1;
        self.counts.faults += 1;
        self.tell(format_args!("{}, {fault}\n", self.name))
    }

    pub fn warn(&self, warning: impl Display) -> Outcome {
        self.tell(format_args!("warning: {warning}\n"))
    }

    fn warn_of(&self, warnings: &[Fault]) -> Outcome {
        warnings.iter().try_for_each(|fault| self.warn(format_args!("{}, {fault}", self.name)))
    }

    fn print(&self, text: impl Display) -> Outcome {
        Ok(self.bar.suspend(|| io::stdout().write_all(text.to_string().as_bytes()))?)
    }

    fn tell(&self, text: impl Display) -> Outcome {
        Ok(self.bar.suspend(|| io::stderr().write_all(text.to_string().as_bytes()))?)
    }

    pub fn conclude(&self) -> Outcome {
        let RecordCounts { records, faults, scored, solved } = self.counts;
        if scored > 0 {
            let percent = 100.0 * solved as f64 / scored as f64;
            let score = format!("Solved {solved} of {scored} ({percent:.1}%)\n");
            if self.is_json { self.tell(score)? } else { self.print(score)? }
        }
        self.tell(&self.summary)?;
        match (records, faults) {
            (0, _) => Err(format!("{} has no position or game", self.name).into()),
            (_, 0) => Ok(()),
            _ => Err(format!("{faults} of {records} records could not be used").into()),
        }
    }
}

pub fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}
