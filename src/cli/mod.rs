//! The command line: one file for each subcommand.

mod analyse;
mod bench;
mod outcome;
mod perft;
mod progress;
mod resources;
mod tree;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use clap::{Parser, Subcommand};

use crate::search::STACK_BYTES;
use crate::{sys, uci};
use outcome::Outcome;

/// A UCI chess engine. With no arguments it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "rookery", version = env!("ROOKERY_VERSION"), propagate_version = true)]
#[command(after_help = "UCI commands can be given as arguments, and run in order:\n  \
                        rookery \"position startpos moves e2e4\" \"go depth 12\"")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Analyse the positions of an EPD or FEN file, or annotate the games of a PGN file
    Analyse(analyse::Arguments),
    /// Run one search and explain its tree
    Tree(tree::Arguments),
}

/// Runs the `rookery` program with the process's own arguments and standard streams.
pub fn run() -> ExitCode {
    // Windows gives the main thread 1 MB of stack, too little for the deepest searches.
    let outcome = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| dispatch(&std::env::args_os().skip(1).collect::<Vec<_>>()))
        .map_err(Into::into)
        .and_then(|thread| thread.join().unwrap_or_else(|_| Err("an internal error".into())));
    match outcome {
        Err(cause) if !is_broken_pipe(&*cause) => {
            let _ = writeln!(io::stderr(), "error: {cause}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` that has seen enough is no failure.
fn is_broken_pipe(cause: &(dyn Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn dispatch(words: &[OsString]) -> Outcome {
    sys::survive_file_size_limit()?;
    if are_uci_commands(words) {
        let errors = uci::run_commands(words)?;
        return if errors.is_empty() { Ok(()) } else { Err(errors.join("; ").into()) };
    }
    match Arguments::parse().command {
        None => Ok(uci::run_standard_input()?),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Tree(arguments)) => tree::run(&arguments),
    }
}

/// `bench` and `help` are both subcommands and UCI commands; followed by a UCI command, they are
/// the second kind.
fn are_uci_commands(words: &[OsString]) -> bool {
    let is_command = |word: &OsString| uci::is_command(word.as_encoded_bytes());
    match words {
        [first, rest @ ..] if first == "help" || first == "bench" => rest
            .first()
            .is_some_and(|next| is_command(next) && (first == "bench" || next != "bench")),
        _ => words.first().is_some_and(is_command),
    }
}
