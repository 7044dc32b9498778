//! What a session holds between commands, and the commands that are answered on the spot.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::{io, mem};

use super::output::Output;
use super::quoted;
use super::report::Style;
use crate::chess::{Game, Position};
use crate::engine::skill::{DEFAULT_ELO, Skill};
use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine};
use crate::eval::nnue::Network;
use crate::eval::{Evaluation, wdl};
use crate::syzygy::Tablebases;

pub const EMBEDDED_NET: &str = "<embedded>";

pub const HELP: &str = "\
position startpos [moves e2e4 ...]   set up a game
position fen FEN [moves ...]
go depth N | movetime MS | nodes N   search; also mate N, infinite, searchmoves ...
stop                                 end the search and show the best move
d                                    show the board
flip                                 exchange the colours
eval                                 show what each piece is worth
go perft N                           count the move sequences of length N
bench [HASH [THREADS [DEPTH]]]       measure the speed
memory                               show what kind of pages hold the hash table
compiler                             show what this build is
uci                                  list the options, and speak strict UCI from then on
setoption name NAME value VALUE      set one
ucinewgame                           forget earlier searches
quit";

pub struct State {
    pub engine: Engine,
    pub output: Output,
    pub style: Style,
    pub game: Game,
    /// Whether the last `position` was refused, so that `game` is not what the user means.
    pub is_game_refused: bool,
    pub contempt_centipawns: i32,
    pub limits_strength: bool,
    pub skill: Skill,
    pub is_debugging: bool,
    pub hash_file: OsString,
    syzygy_path: OsString,
    /// Empty for the embedded net.
    eval_file: OsString,
}

impl State {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            engine: Engine::new(DEFAULT_HASH_MEGABYTES, 1)?,
            output: Output::new(),
            style: Style::default(),
            game: Game::new(Position::start()),
            is_game_refused: false,
            contempt_centipawns: 0,
            limits_strength: false,
            skill: Skill { elo: DEFAULT_ELO, seed: 0 },
            is_debugging: false,
            hash_file: OsString::new(),
            syzygy_path: OsString::new(),
            eval_file: OsString::new(),
        })
    }

    pub fn set_game(&mut self, game: Result<Box<Game>, String>) -> Result<(), String> {
        self.is_game_refused = game.is_err();
        self.game = *game?;
        Ok(())
    }

    pub fn accepted_game(&self) -> Result<&Game, &'static str> {
        if self.is_game_refused { Err("the last position was refused") } else { Ok(&self.game) }
    }

    /// Makes a `change` to the threads, and says where they are if it has bound them anew.
    pub fn place_threads(
        &mut self,
        change: impl FnOnce(&mut Engine) -> io::Result<()>,
    ) -> Result<(), String> {
        let before = self.engine.thread_groups().to_vec();
        change(&mut self.engine).map_err(|cause| cause.to_string())?;
        let groups = self.engine.thread_groups();
        if groups != before && groups[0].processors.is_some() {
            let places: Vec<String> = groups.iter().map(ToString::to_string).collect();
            self.output.print(&format!("info string Threads bound: {}", places.join("; ")));
        }
        Ok(())
    }

    pub fn set_eval_file(&mut self, path: &OsStr) -> Result<(), String> {
        let path = if path.eq_ignore_ascii_case(EMBEDDED_NET) { OsStr::new("") } else { path };
        if path != self.eval_file {
            self.engine.set_evaluation(if path.is_empty() {
                Evaluation::embedded().map_err(|cause| cause.to_string())?
            } else {
                Evaluation::Network(Arc::new(
                    Network::load(path).map_err(|cause| cause.to_string())?,
                ))
            });
            path.clone_into(&mut self.eval_file);
        }
        Ok(())
    }

    /// Bad files and folders are named and skipped. If no folder can be read, the old tables stay.
    pub fn set_syzygy_path(&mut self, folders: &OsStr) -> Result<(), String> {
        if folders == self.syzygy_path {
            return Ok(());
        }
        let (tablebases, complaints) = Tablebases::open(folders);
        if tablebases.is_none() && !complaints.is_empty() {
            return Err(complaints.join("; "));
        }
        complaints.iter().for_each(|cause| self.output.error(cause));
        if let Some(found) = &tablebases {
            let (files, pieces) = (found.file_count(), found.max_pieces());
            self.output.print(&format!(
                "info string Found {files} tablebase files, of up to {pieces} pieces"
            ));
        }
        self.engine.probing.tablebases = tablebases.map(Arc::new);
        folders.clone_into(&mut self.syzygy_path);
        Ok(())
    }

    /// The table's tablebase scores hold only under the rule that they were stored with.
    pub fn set_fifty_move_rule(&mut self, on: bool) {
        if mem::replace(&mut self.engine.probing.uses_fifty_move_rule, on) != on {
            self.engine.new_game();
        }
    }

    pub fn save_hash(&mut self) -> Result<(), String> {
        self.use_hash_file("Saved", Engine::save_hash)
    }

    pub fn load_hash(&mut self) -> Result<(), String> {
        self.use_hash_file("Loaded", Engine::load_hash)
    }

    fn use_hash_file(
        &mut self,
        verb: &str,
        action: fn(&mut Engine, &Path) -> io::Result<u64>,
    ) -> Result<(), String> {
        if self.hash_file.is_empty() {
            return Err("set HashFile first".to_owned());
        }
        let name = quoted(self.hash_file.as_encoded_bytes());
        let entries = action(&mut self.engine, Path::new(&self.hash_file))
            .map_err(|cause| format!("cannot use {name}: {cause}"))?;
        self.output.print(&format!("info string {verb} {entries} entries: {name}"));
        Ok(())
    }

    /// Hands the engine the options that depend on each other or on the position.
    pub fn prepare_engine(&mut self) {
        self.engine.settings.contempt =
            wdl::from_centipawns(self.contempt_centipawns, self.game.position());
        self.engine.skill = self.limits_strength.then_some(self.skill);
    }

    pub fn report_bad_tablebases(&mut self) {
        let complaints =
            self.engine.probing.tablebases.iter().flat_map(|tables| tables.take_complaints());
        complaints.for_each(|cause| self.output.error(&cause));
    }

    pub fn describe_memory(&mut self) {
        let table = self.engine.tt();
        let (kind, share) = table.describe_pages();
        let (size, percent) = (table.megabytes(), (share * 100.0).floor());
        self.output.print(&format!("info string Hash {size} MB in {kind} pages, {percent}% huge"));
    }
}
