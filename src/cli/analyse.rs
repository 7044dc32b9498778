//! `rookery analyse`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::resources::Resources;
use super::{Outcome, progress};
use crate::analyse::{self, Analyst, Finding, json};
use crate::engine::MAX_MULTI_PV;
use crate::formats::pgn::Pgn;
use crate::formats::{self, Fault, Record};
use crate::score::MAX_PLY;
use crate::search::Limits;

/// A limit in nodes gives the same result on every machine.
const DEFAULT_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Each search ends at the first limit that it reaches. \
                        With no limit given, it is --nodes 1000000.")]
pub struct Arguments {
    /// An EPD, FEN or PGN file, or - for standard input
    file: PathBuf,
    /// Search each position to this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..MAX_PLY as i64))]
    depth: Option<i32>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// How many of the best moves to find
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_MULTI_PV as i64))]
    multipv: u16,
    /// Print one JSON object a line: for each position, or for each move of a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    fn analyst(&self) -> Result<Analyst, String> {
        let mut engine = self.resources.engine()?;
        engine.settings.multi_pv = self.multipv.into();
        engine.settings.move_overhead = Duration::ZERO;
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        let mut limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        if !limits.is_finite() {
            limits.nodes = Some(DEFAULT_NODES);
        }
        Ok(Analyst { engine, limits })
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let path = Some(arguments.file.as_path()).filter(|&path| path != "-");
    let name = path.map_or("standard input".to_owned(), |path| path.display().to_string());
    let input: Box<dyn BufRead> = match path {
        Some(path) => Box::new(open(path).map_err(|cause| format!("cannot read {name}: {cause}"))?),
        None => Box::new(io::stdin().lock()),
    };
    let mut analyst = arguments.analyst()?;
    let bar = progress_bar(path);
    let mut report = Report { name, is_json: arguments.json, bar, counts: RecordCounts::default() };
    let outcome = formats::read(input).try_for_each(|record| {
        report.counts.records += 1;
        match record {
            Ok(Record::Position(epd)) => match Finding::search(epd, &mut analyst) {
                Ok(finding) => report.position(&finding),
                Err(fault) => report.fault(&fault),
            },
            Ok(Record::Game(pgn)) => report.game(pgn, &mut analyst),
            Err(fault) => report.fault(&fault),
        }
    });
    report.bar.finish_and_clear();
    outcome.and_then(|()| report.conclude())
}

fn open(path: &Path) -> io::Result<BufReader<File>> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    File::open(path).map(BufReader::new)
}

/// Counts positions and moves. Only a file can be read twice to learn how many there will be.
fn progress_bar(path: Option<&Path>) -> ProgressBar {
    let bar = progress::bar(u64::MAX);
    let measured_style = bar.style();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {pos} positions in {elapsed}") {
        bar.set_style(style);
    }
    if let Some(Ok(file)) = path.filter(|path| path.is_file() && !bar.is_hidden()).map(open) {
        let bar = bar.clone();
        thread::spawn(move || {
            let steps = |record| match record {
                Record::Position(_) => 1,
                Record::Game(pgn) => pgn.main_line.plies.len() as u64,
            };
            bar.set_length(formats::read(file).flatten().map(steps).sum());
            bar.set_style(measured_style);
        });
    }
    bar
}

#[derive(Default)]
struct RecordCounts {
    records: u64,
    faults: u64,
    scored: u64,
    solved: u64,
}

struct Report {
    name: String,
    is_json: bool,
    bar: ProgressBar,
    counts: RecordCounts,
}

impl Report {
    fn position(&mut self, finding: &Finding) -> Outcome {
        self.counts.scored += u64::from(finding.is_solved.is_some());
        self.counts.solved += u64::from(finding.is_solved == Some(true));
        self.bar.inc(1);
        if self.is_json {
            self.print(json::of_finding(finding)? + "\n")
        } else {
            self.print(finding)
        }
    }

    fn game(&self, mut pgn: Pgn, analyst: &mut Analyst) -> Outcome {
        let mut reviews = analyse::review(&pgn, analyst).inspect(|_| self.bar.inc(1));
        if self.is_json {
            return reviews.try_for_each(|review| {
                self.print(json::of_review(&review, &pgn, self.counts.records)? + "\n")
            });
        }
        let reviews: Vec<_> = reviews.collect();
        analyse::annotate(&mut pgn, &reviews);
        self.print(pgn)
    }

    fn fault(&mut self, fault: &Fault) -> Outcome {
        self.counts.faults += 1;
        Ok(self.bar.suspend(|| writeln!(io::stderr(), "{}, {fault}", self.name))?)
    }

    fn print(&self, text: impl Display) -> Outcome {
        Ok(self.bar.suspend(|| io::stdout().write_all(text.to_string().as_bytes()))?)
    }

    fn conclude(&self) -> Outcome {
        let RecordCounts { records, faults, scored, solved } = self.counts;
        if scored > 0 {
            let percent = 100.0 * solved as f64 / scored as f64;
            let summary = format!("Solved {solved} of {scored} ({percent:.1}%)\n");
            if self.is_json { write!(io::stderr(), "{summary}")? } else { self.print(summary)? }
        }
        match (records, faults) {
            (0, _) => Err(format!("{} has no position or game", self.name).into()),
            (_, 0) => Ok(()),
            _ => Err(format!("{faults} of {records} records could not be used").into()),
        }
    }
}
