//! `rookery tree`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use super::{Outcome, progress};
use crate::chess::Position;
use crate::score::{MATE, Score};
use crate::sys::whole_file;
use crate::tree::{
    self, Algorithm, MAX_DRAWN_NODES, Opening, Order, Ordering, Request, Subject, Uniform,
};

const HTML_NODES: usize = 100_000;
/// A graph cannot be folded, so a larger one is hard to read.
const DOT_NODES: usize = 1_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The position [default: the start]
    #[arg(long, value_name = "F", value_parser = Position::from_fen)]
    fen: Option<Position>,
    /// Moves to play first, such as "e2e4 c7c5" or "1.e4 c5"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// How many plies to search
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    depth: i32,
    /// How to search
    #[arg(long, value_name = "NAME", default_value = "pvs", ignore_case = true)]
    algorithm: Algorithm,
    /// Prune, reduce and extend nothing, so that every algorithm gives the same value
    #[arg(long)]
    exact: bool,
    /// The ordering heuristics, with commas between them
    ///
    /// Any of tt-move (or hash), mvv-lva, see, capture-history, killers, countermove, history,
    /// continuation and policy (or threats), which together are `play`; relative-history (or
    /// butterfly), last-reply and learned; `all`; `none`.
    #[arg(long, value_name = "LIST", default_value = "play")]
    ordering: Ordering,
    /// The score that exact MTD(f) starts its last iteration from
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(Score).range(i64::from(-MATE)..=i64::from(MATE)))]
    guess: Option<Score>,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    /// Draw the tree for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Draw the tree as a page that folds and unfolds
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The most nodes to draw [default: 100000 for --html, 1000 for --dot]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_DRAWN_NODES as u64))]
    draw_nodes: Option<usize>,
    /// Search a uniform tree with its moves in this order, instead of chess; implies --exact
    #[arg(long, value_name = "ORDER", conflicts_with_all = ["fen", "moves", "ordering"])]
    synthetic: Option<Order>,
    /// The moves at each node of a synthetic tree
    #[arg(long, value_name = "N", default_value_t = 8, requires = "synthetic")]
    #[arg(value_parser = value_parser!(u8).range(2..))]
    branching: u8,
    /// Chooses the values of a synthetic tree
    #[arg(long, value_name = "N", default_value_t = 1, requires = "synthetic")]
    seed: u64,
}

impl Arguments {
    fn subject(&self) -> Result<Subject, String> {
        if let Some(order) = self.synthetic {
            let Self { branching, seed, .. } = *self;
            return Ok(Subject::Uniform(Uniform { branching, order, seed }));
        }
        let start = Opening::new(self.fen.clone().unwrap_or_else(Position::start));
        Ok(Subject::Chess(Box::new(start.after(self.moves.as_deref().unwrap_or_default())?)))
    }

    /// How many nodes the picture at `path` may have.
    fn room(&self, path: Option<&Path>, usual: usize) -> usize {
        path.map_or(0, |_| self.draw_nodes.unwrap_or(usual))
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (dot, html) = (arguments.dot.as_deref(), arguments.html.as_deref());
    let (dot_nodes, html_nodes) =
        (arguments.room(dot, DOT_NODES), arguments.room(html, HTML_NODES));
    let request = Request {
        algorithm: arguments.algorithm,
        exact: arguments.exact,
        ordering: arguments.ordering,
        guess: arguments.guess,
        drawn_nodes: dot_nodes.max(html_nodes),
        ..Request::new(arguments.subject()?, arguments.depth)
    };
    if request.guess.is_some() && !(request.is_exact() && request.algorithm == Algorithm::Mtdf) {
        return Err("--guess needs --exact and --algorithm mtdf".into());
    }
    // Before the search, so that a refusal wastes none.
    dot.map_or(Ok(()), |path| DOT.claim(path))?;
    html.map_or(Ok(()), |path| HTML.claim(path))?;
    let bar = progress::bar(1);
    let explanation = tree::explain(&request, &|done, expected| {
        bar.set_length(expected);
        bar.set_position(done);
    })?;
    drop(bar);

    DOT.draw(dot, |file| tree::write_dot(&explanation, dot_nodes, file))?;
    HTML.draw(html, |file| tree::write_html(&explanation, html_nodes, file))?;
    if arguments.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&explanation.report)?)?;
    } else {
        write!(io::stdout(), "{}", explanation.report)?;
    }
    Ok(())
}

/// A kind of picture.
struct Format {
    name: &'static str,
    recognises: fn(&[u8]) -> bool,
}

const DOT: Format = Format { name: "a graph of `rookery tree`", recognises: tree::is_dot };
const HTML: Format = Format { name: "a page of `rookery tree`", recognises: tree::is_html };

impl Format {
    fn claim(&self, path: &Path) -> Result<(), String> {
        whole_file::refuse_foreign(path, self.name, self.recognises).map_err(cannot_write(path))
    }

    /// Writes a picture if one is wanted, and passes on its note of what it left out.
    fn draw(
        &self,
        path: Option<&Path>,
        picture: impl FnOnce(&mut BufWriter<&File>) -> io::Result<Option<String>>,
    ) -> Outcome {
        let Some(path) = path else { return Ok(()) };
        // The other picture may have taken the name since.
        self.claim(path)?;
        let mut omission = None;
        whole_file::write(path, |file| picture(file).map(|note| omission = note))
            .map_err(cannot_write(path))?;
        if let Some(note) = omission {
            writeln!(io::stderr(), "{}: {note}", path.display())?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("cannot write {}: {cause}", path.display())
}
