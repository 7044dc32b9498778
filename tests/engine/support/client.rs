//! A UCI client that checks the engine's promises on every search.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rookery::internals::chess::{Game, Outcome, Position};

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    pub game: Game,
}

#[derive(Clone, Debug)]
pub struct Info {
    pub depth: i32,
    pub rank: usize,
    /// Such as `cp 20` or `mate -3`.
    pub score: String,
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub moves: Vec<String>,
}

pub struct Answer {
    pub best_move: String,
    /// The last group of variations.
    pub lines: Vec<Info>,
    pub output: Vec<String>,
}

impl Info {
    fn parse(line: &str) -> Option<Self> {
        let (fields, moves) = line.split_once(" pv ")?;
        let words: Vec<&str> = fields.split(' ').collect();
        let after = |name| &words[words.iter().position(|&word| word == name).unwrap() + 1..];
        assert!(!fields.contains("bound"), "{line}");
        Some(Self {
            depth: after("depth")[0].parse().unwrap(),
            rank: after("multipv")[0].parse().unwrap(),
            score: after("score")[..2].join(" "),
            nodes: after("nodes")[0].parse().unwrap(),
            tablebase_hits: after("tbhits")[0].parse().unwrap(),
            moves: moves.split(' ').map(str::to_owned).collect(),
        })
    }

    pub fn mate(&self) -> Option<i32> {
        self.score.strip_prefix("mate ").map(|moves| moves.parse().unwrap())
    }

    /// A mate counts as a million less its length.
    pub fn centipawns(&self) -> i32 {
        let plain = || self.score["cp ".len()..].parse().unwrap();
        self.mate().map_or_else(plain, |moves| moves.signum() * 1_000_000 - moves)
    }

    /// The line is legal and stops where the game does, and a mate comes with the whole way to it.
    fn check(&self, game: &Game) {
        let mut game = game.clone();
        for (index, text) in self.moves.iter().enumerate() {
            assert!(index == 0 || game.outcome().is_none(), "goes on after the end: {self:?}");
            game.play(
                game.position().parse_uci(text).unwrap_or_else(|| panic!("illegal: {self:?}")),
            );
        }
        if let Some(moves) = self.mate() {
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            assert_eq!(self.moves.len() as i32, plies, "{self:?}");
            assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{self:?}");
        }
    }
}

impl Answer {
    pub fn best(&self) -> &Info {
        &self.lines[0]
    }
}

impl Client {
    pub fn new() -> Self {
        Self::spawn(&mut Command::new(env!("CARGO_BIN_EXE_rookery")))
    }

    /// A client of the engine that `command` starts.
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (process.stdin.take(), process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { process, input, lines, game: Game::new(Position::start()) }
    }

    /// A client whose options were all accepted.
    pub fn with(options: &[(&str, &str)]) -> Self {
        let mut client = Self::new();
        for (name, value) in options {
            assert_eq!(client.set(name, value), None);
        }
        client
    }

    pub fn limited(elo: &str, seed: u32) -> Self {
        Self::with(&[("UCI_LimitStrength", "true"), ("UCI_Elo", elo), ("Seed", &seed.to_string())])
    }

    /// Sends the text and a line end in one write.
    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The remaining output, once the process has ended cleanly.
    pub fn wait_for_exit(&mut self) -> Vec<String> {
        let rest = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the engine does not exit"),
            line => line.ok(),
        });
        let rest = rest.collect();
        assert!(self.process.wait().unwrap().success());
        rest
    }

    pub fn read_until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.lines.recv_timeout(PATIENCE);
            lines
                .push(line.unwrap_or_else(|cause| panic!("no {prefix} ({cause}) after {lines:?}")));
        }
        lines
    }

    /// Sends a command and returns what it printed.
    pub fn ask(&mut self, command: impl AsRef<[u8]>) -> Vec<String> {
        self.send([command.as_ref(), b"\nisready"].concat());
        let mut lines = self.read_until("readyok");
        lines.pop();
        lines
    }

    /// Sends a command and returns its error, of which there may be only one.
    pub fn error_of(&mut self, command: impl AsRef<[u8]>) -> Option<String> {
        let mut lines = self.ask(command);
        lines.retain(|line| line.starts_with("info string ERROR "));
        assert!(lines.len() <= 1, "{lines:?}");
        lines.pop()
    }

    pub fn set(&mut self, name: &str, value: &str) -> Option<String> {
        self.error_of(format!("setoption name {name} value {value}"))
    }

    /// The position as the engine has it.
    pub fn fen(&mut self) -> String {
        self.ask("d").iter().find_map(|line| line.strip_prefix("Fen: ")).unwrap().to_owned()
    }

    pub fn position(&mut self, fen: &str, moves: &str) -> &mut Self {
        self.game = super::game(fen, moves);
        self.send(format!("position fen {fen} moves {moves}"));
        self
    }

    pub fn go(&mut self, limits: &str) -> Answer {
        self.send(format!("go {limits}"));
        self.answer()
    }

    pub fn answer(&mut self) -> Answer {
        let output = self.read_until("bestmove");
        let best_move = output.last().unwrap().split(' ').nth(1).unwrap().to_owned();
        let mut lines: Vec<Info> = output.iter().filter_map(|line| Info::parse(line)).collect();
        lines.iter().for_each(|line| line.check(&self.game));
        lines.drain(..lines.iter().rposition(|line| line.rank == 1).unwrap_or(0));
        assert_eq!(best_move, lines.first().map_or("0000", |line| &line.moves[0]));
        assert!(
            lines
                .iter()
                .zip(1..)
                .all(|(line, rank)| (line.rank, line.depth) == (rank, lines[0].depth))
        );
        Answer { best_move, lines, output }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
