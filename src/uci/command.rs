//! From a line of text to a command. Parsing needs no state and has no effect.

use std::ffi::OsString;

use bstr::ByteSlice;

use super::bench::Bench;
use super::divide::MAX_PERFT_DEPTH;
use super::genfens::Genfens;
use super::go::Go;
use super::input::InputLine;
use super::words::{split_at_keyword, split_word, trim};
use super::{NULL_MOVE, quoted};
use crate::chess::{Game, Position};
use crate::sys;

#[derive(Debug)]
pub enum Command {
    Uci,
    Debug(bool),
    IsReady,
    SetOption {
        name: String,
        value: OsString,
    },
    NewGame,
    /// A position, or why it is refused.
    Position(Result<Box<Game>, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Perft(u32),
    Display,
    Flip,
    Eval,
    Bench(Bench),
    Genfens(Genfens),
    Memory,
    Compiler,
    Help,
    #[cfg(feature = "tune")]
    Spsa,
    /// A blank line, or a command that asks nothing of this engine.
    Nothing,
    /// Why the line is refused.
    Invalid(String),
}

/// Whether the text's first word is a command.
pub fn is_command(text: &[u8]) -> bool {
    parse_named(split_word(trim(text)).0, b"").is_some()
}

impl Command {
    /// Words before the first command are ignored, as the protocol asks.
    pub fn parse(line: impl AsRef<[u8]>) -> Self {
        let line = trim(line.as_ref().trim_start_with(|letter| letter == '\u{feff}'));
        let mut rest = line;
        while !rest.is_empty() {
            let (word, arguments) = split_word(rest);
            if let Some(command) = parse_named(word, arguments) {
                return command.unwrap_or_else(Self::Invalid);
            }
            rest = arguments;
        }
        if line.is_empty() {
            Self::Nothing
        } else {
            Self::Invalid(format!("unknown command {}", quoted(line)))
        }
    }

    pub(super) fn from_input(line: &InputLine) -> Self {
        let cause = || "a line over 1 MiB was skipped".to_owned();
        match Self::parse(sys::decode_code_page(&line.text)) {
            command if !line.is_too_long => command,
            Self::Position(_) => Self::Position(Err(cause())),
            _ => Self::Invalid(cause()),
        }
    }
}

/// `None` if `name` is not a command.
fn parse_named(name: &[u8], arguments: &[u8]) -> Option<Result<Command, String>> {
    Some(Ok(match name.to_str().ok()?.to_ascii_lowercase().as_str() {
        "uci" => Command::Uci,
        "debug" => Command::Debug(!arguments.eq_ignore_ascii_case(b"off")),
        "isready" => Command::IsReady,
        "setoption" => return Some(parse_setoption(arguments)),
        "register" => Command::Nothing,
        "ucinewgame" => Command::NewGame,
        "position" => Command::Position(parse_position(arguments).map(Box::new)),
        "go" => match split_at_keyword(arguments, "perft") {
            (_, Some(depth)) => return Some(parse_perft(depth)),
            _ => Command::Go(Go::parse(&arguments.to_str_lossy())),
        },
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "d" => Command::Display,
        "flip" => Command::Flip,
        "eval" => Command::Eval,
        "bench" => return Some(Bench::parse(arguments).map(Command::Bench)),
        "genfens" => return Some(Genfens::parse(arguments).map(Command::Genfens)),
        "memory" => Command::Memory,
        "compiler" => Command::Compiler,
        "help" => Command::Help,
        #[cfg(feature = "tune")]
        "spsa" => Command::Spsa,
        _ => return None,
    }))
}

fn parse_setoption(arguments: &[u8]) -> Result<Command, String> {
    let (_, named) = split_at_keyword(arguments, "name");
    let named = named.ok_or("setoption needs the form: setoption name NAME value VALUE")?;
    let (name, value) = split_at_keyword(named, "value");
    let name = name.to_str_lossy().split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Command::SetOption { name, value: value.unwrap_or_default().to_os_str_lossy().into_owned() })
}

fn parse_position(arguments: &[u8]) -> Result<Game, String> {
    let (origin, moves) = split_at_keyword(arguments, "moves");
    let mut game = Game::new(match split_word(origin) {
        (word, []) if word.eq_ignore_ascii_case(b"startpos") => Position::start(),
        (word, fen) if word.eq_ignore_ascii_case(b"fen") => Position::from_fen(&fen.to_str_lossy())
            .map_err(|cause| format!("bad FEN {}: {cause}", quoted(fen)))?,
        _ => {
            return Err(format!(
                "position needs startpos or fen, then moves, not {}",
                quoted(origin)
            ));
        }
    });
    for text in moves.unwrap_or_default().to_str_lossy().split_whitespace() {
        let position = game.position();
        let illegal = || format!("illegal move {} in {}", quoted(text), position.to_fen());
        if text == NULL_MOVE && !position.in_check() {
            game.play_null();
        } else {
            game.play(position.parse_uci(text).ok_or_else(illegal)?);
        }
    }
    Ok(game)
}

fn parse_perft(arguments: &[u8]) -> Result<Command, String> {
    let depth = split_word(arguments)
        .0
        .to_str_lossy()
        .parse()
        .ok()
        .filter(|&depth| depth <= MAX_PERFT_DEPTH);
    let refusal =
        || format!("perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {}", quoted(arguments));
    depth.map(Command::Perft).ok_or_else(refusal)
}
