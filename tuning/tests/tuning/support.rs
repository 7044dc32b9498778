use std::path::Path;
use std::process::Command;

use clap::{Args, FromArgMatches};
use fastrand::Rng;
use rookery::internals::chess::Position;
use rookery::internals::engine::openings::{random_walk, start_position};
use rookery::internals::eval::Evaluation;
use rookery_tuning::data::file::{GameWriter, blocks};
use rookery_tuning::data::record::GameRecord;
use rookery_tuning::play::Rules;
use rookery_tuning::play::quick::QuickGames;
use rookery_tuning::play::selfplay::SelfPlay;
use rookery_tuning::play::tablebase::TablebaseLabels;
use tempfile::TempDir;

/// A group of flags, as the command line would give it.
pub fn flags<T: Args + FromArgMatches>(text: &str) -> T {
    let command = T::augment_args(clap::Command::new("test").no_binary_name(true));
    T::from_arg_matches(&command.get_matches_from(text.split_whitespace())).unwrap()
}

/// Standard and Chess960 positions, from openings to bare endings.
pub fn random_positions(count: usize, rng: &mut Rng) -> Vec<Position> {
    let position = |_| {
        let (start, plies) = (start_position(0.5, rng), rng.usize(1..400));
        random_walk(start, rng).take(plies).last().unwrap().position().clone()
    };
    (0..count).map(position).collect()
}

#[derive(clap::Args)]
struct SelfPlayFlags {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    quick: QuickGames,
    #[command(flatten)]
    labels: TablebaseLabels,
}

pub fn self_play(games: usize, seed: u64, rules: &str) -> Vec<GameRecord> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.games");
    let SelfPlayFlags { rules, quick, labels } = &flags(rules);
    let evaluation = &Evaluation::Tables;
    let self_play = SelfPlay { evaluation, rules, quick, labels, games, deadline: None, seed };
    self_play.run(&GameWriter::append_to(&path).unwrap()).unwrap();
    let mut games = read_games(&path);
    games.sort_by_key(GameRecord::to_bytes);
    games
}

pub fn read_games(path: &Path) -> Vec<GameRecord> {
    let blocks = blocks(&[path.to_owned()]).unwrap();
    blocks.iter().flat_map(|block| block.games().unwrap()).map(|game| game.record).collect()
}

/// Runs the program in a folder of its own.
pub struct Workplace(TempDir);

impl Workplace {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rookery-tuning"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks that a command fails, without a panic, and gives this reason.
    pub fn refuses(&self, arguments: &str, reason: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {message}");
        assert!(message.contains(reason), "{arguments}: {message}");
    }
}
