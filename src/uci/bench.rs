//! `bench`, with Stockfish's arguments: `[HASH [THREADS [LIMIT [POSITIONS [KIND]]]]]`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::divide::MAX_PERFT_DEPTH;
use super::words::{parse_in_range, split_last_word, split_word};
use super::{board, book, quoted};
use crate::chess::{Game, perft};
use crate::engine::bench::{self, DEFAULT_DEPTH, Totals};
use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine, MAX_HASH_MEGABYTES, MAX_THREADS};
use crate::eval::Evaluation;
use crate::search::{Limits, Signals};

#[derive(Debug, PartialEq, Eq)]
pub struct Bench {
    hash_megabytes: usize,
    threads: usize,
    positions: Positions,
    work: Work,
}

#[derive(Debug, PartialEq, Eq)]
enum Positions {
    BuiltIn,
    Current,
    File(PathBuf),
}

/// What is done with each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Work {
    Search(Limits),
    Perft(u32),
    Eval,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            threads: 1,
            positions: Positions::BuiltIn,
            work: Work::Search(Limits::to_depth(DEFAULT_DEPTH)),
        }
    }
}

impl Bench {
    /// The positions may be a path with spaces.
    pub fn parse(arguments: &[u8]) -> Result<Self, String> {
        let (hash, rest) = split_word(arguments);
        let (threads, rest) = split_word(rest);
        let (limit, rest) = split_word(rest);
        let (before_kind, kind) = split_last_word(rest);
        let (positions, work) = match Work::parse(kind, limit) {
            Some(work) if !before_kind.is_empty() => (before_kind, work?),
            _ if Positions::named(before_kind).is_some() && !before_kind.is_empty() => {
                let kinds = "depth, nodes, movetime, perft or eval";
                return Err(format!("bench's kind of limit is {kinds}, not {}", quoted(kind)));
            }
            _ => (rest, Work::to_depth(limit)?),
        };
        let size = |name, text, usual: usize, most: usize| {
            number(name, text, usual as u64, 1..=most as u64).map(|size| size as usize)
        };
        Ok(Self {
            hash_megabytes: size("hash size", hash, DEFAULT_HASH_MEGABYTES, MAX_HASH_MEGABYTES)?,
            threads: size("thread count", threads, 1, MAX_THREADS)?,
            positions: Positions::named(positions)
                .unwrap_or_else(|| Positions::File(positions.to_path_lossy().into_owned())),
            work,
        })
    }

    pub fn uses_current_position(&self) -> bool {
        self.positions == Positions::Current
    }

    pub fn games(&self, current: Game) -> Result<Vec<Game>, String> {
        Ok(match &self.positions {
            Positions::BuiltIn => bench::positions().map(Game::new).collect(),
            Positions::Current => vec![current],
            Positions::File(path) => book::read(path)?.into_iter().map(Game::new).collect(),
        })
    }

    /// Works through `games` on an engine of its own, and prints the totals unless it is stopped.
    pub fn run(
        &self,
        games: impl Iterator<Item = Game>,
        evaluation: Evaluation,
        signals: &Arc<Signals>,
        mut print: impl FnMut(String),
    ) -> Result<(), String> {
        let (started, keep_going) = (Instant::now(), || !signals.is_stopped());
        let totals = match self.work {
            Work::Search(limits) => {
                let mut engine = Engine::new(self.hash_megabytes, self.threads)
                    .map_err(|cause| format!("cannot start the bench: {cause}"))?;
                engine.set_evaluation(evaluation);
                bench::run(&mut engine, games, limits, signals)
            }
            Work::Perft(depth) => {
                let nodes =
                    games.map_while(|game| perft(game.position(), depth, &keep_going)).sum();
                Totals { nodes, elapsed: started.elapsed() }
            }
            Work::Eval => {
                for game in games.take_while(|_| keep_going()) {
                    print(board::explain(game.position(), &evaluation));
                }
                Totals::default()
            }
        };
        if keep_going() {
            print(totals.to_string());
        }
        Ok(())
    }
}

impl Positions {
    fn named(word: &[u8]) -> Option<Self> {
        match word.to_ascii_lowercase().as_slice() {
            b"" | b"default" => Some(Self::BuiltIn),
            b"current" => Some(Self::Current),
            _ => None,
        }
    }
}

impl Work {
    /// `None` if `kind` is not a kind of limit.
    fn parse(kind: &[u8], limit: &[u8]) -> Option<Result<Self, String>> {
        let up_to = |most: u64| number("limit", limit, 1, 1..=most);
        let search = |most, set: fn(&mut Limits, u64)| {
            let mut limits = Limits::default();
            set(&mut limits, up_to(most)?);
            Ok(Self::Search(limits))
        };
        Some(match kind.to_ascii_lowercase().as_slice() {
            b"depth" => Self::to_depth(limit),
            b"nodes" => search(u64::MAX, |limits, nodes| limits.nodes = Some(nodes)),
            b"movetime" => search(u32::MAX.into(), |limits, time| {
                limits.move_time = Some(Duration::from_millis(time));
            }),
            b"perft" => up_to(MAX_PERFT_DEPTH.into()).map(|depth| Self::Perft(depth as u32)),
            b"eval" => Ok(Self::Eval),
            _ => return None,
        })
    }

    fn to_depth(limit: &[u8]) -> Result<Self, String> {
        let depth = number("depth", limit, DEFAULT_DEPTH as u64, 1..=bench::MAX_DEPTH as u64)?;
        Ok(Self::Search(Limits::to_depth(depth as i32)))
    }
}

/// An argument, or `usual` if it is left out.
fn number(name: &str, text: &[u8], usual: u64, range: RangeInclusive<u64>) -> Result<u64, String> {
    if text.is_empty() {
        return Ok(usual);
    }
    parse_in_range(text, &range)
        .map_err(|cause| format!("bench cannot have {} as its {name}: {cause}", quoted(text)))
}
