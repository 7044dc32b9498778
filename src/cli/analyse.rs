//! `rookery analyse`.

mod input;
mod options;
mod printer;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use self::input::Input;
use self::options::EngineOptions;
use self::printer::{Printer, cannot_write};
use super::outcome::Outcome;
use super::progress;
use super::resources::Resources;
use crate::analyse::{Analyst, Finding, Page};
use crate::engine::MAX_MULTI_PV;
use crate::formats::{self, Record};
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
    /// Also write the games as a page with a board and a graph, which works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    options: EngineOptions,
}

impl Arguments {
    fn analyst(&self, printer: &Printer) -> Result<Analyst, Box<dyn Error + Send + Sync>> {
        let mut engine = self.resources.engine()?;
        engine.settings.multi_pv = self.multipv.into();
        engine.settings.move_overhead = Duration::ZERO;
        let (engine, warnings) = self.options.apply(engine)?;
        warnings.iter().try_for_each(|warning| printer.warn(warning))?;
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
    let mut input = Input::open(path)?;
    if Handle::stdout().is_ok_and(|output| input.is_same_file_as(&output)) {
        return Err(format!("cannot write to {}: it is the input", input.name).into());
    }
    let mut printer = Printer {
        name: input.name.clone(),
        is_json: arguments.json,
        page: arguments.html.as_deref().map(|path| page_at(path, &input)).transpose()?,
        bar: progress_bar(path),
        counts: Default::default(),
        summary: Default::default(),
    };
    let outcome = analyse_all(&mut input, &mut arguments.analyst(&printer)?, &mut printer);
    printer.bar.finish_and_clear();
    outcome.and_then(|()| printer.conclude())
}

fn analyse_all(input: &mut Input, analyst: &mut Analyst, printer: &mut Printer) -> Outcome {
    while let Some(record) = input.next() {
        match record {
            Ok(Record::Position(_)) if printer.page.is_some() => {
                return Err(format!("--html is for games, and {} has positions", input.name).into());
            }
            Ok(Record::Position(epd)) => match Finding::search(*epd, analyst) {
                Ok(finding) => printer.position(&finding),
                Err(fault) => printer.fault(&fault),
            },
            Ok(Record::Game(pgn)) => printer.game(*pgn, analyst, || input.epilogue()),
            Ok(Record::Epilogue(epilogue)) => printer.epilogue(&epilogue),
            Err(fault) => printer.fault(&fault),
        }?;
        let tablebases = analyst.engine.probing.tablebases.iter();
        tablebases
            .flat_map(|tables| tables.take_complaints())
            .try_for_each(|it| printer.warn(it))?;
    }
    Ok(())
}

fn page_at(path: &Path, input: &Input) -> Result<Page, String> {
    // Opening a pipe to identify it could block for ever; `Page` refuses it.
    if let Some(Ok(existing)) = path.is_file().then(|| Handle::from_path(path)) {
        if input.is_same_file_as(&existing) {
            return Err(cannot_write(path, "it is the input"));
        }
        if Handle::stdout().is_ok_and(|output| output == existing) {
            return Err(cannot_write(path, "standard output goes there too"));
        }
    }
    Page::at(path).map_err(|cause| cannot_write(path, cause))
}

/// Counts positions and moves. Only a file can be read twice to learn how many there will be.
fn progress_bar(path: Option<&Path>) -> ProgressBar {
    let bar = progress::bar(u64::MAX);
    let measured_style = bar.style();
    if let Ok(style) = ProgressStyle::with_template("{spinner} {pos} positions in {elapsed}") {
        bar.set_style(style);
    }
    if let Some(Ok(file)) = path.filter(|path| path.is_file() && !bar.is_hidden()).map(input::open)
    {
        let bar = bar.clone();
        thread::spawn(move || {
            let steps = |record| match record {
                Record::Position(_) => 1,
                Record::Game(pgn) => pgn.main_line.plies.len() as u64,
                Record::Epilogue(_) => 0,
            };
            bar.set_length(formats::read(file).flatten().map(steps).sum());
            bar.set_style(measured_style);
        });
    }
    bar
}
