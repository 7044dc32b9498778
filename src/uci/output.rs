//! Standard output, and its copy in the log.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::log::{self, Log};
use super::quoted;

#[derive(Default)]
pub struct Output {
    /// Whether a person is both typing and reading.
    pub is_interactive: bool,
    /// Set once a write has failed: nobody is listening any more.
    pub is_closed: bool,
    /// The errors so far, if they are being collected for the exit status.
    pub errors: Option<Vec<String>>,
    log: Option<Log>,
}

impl Output {
    pub fn new() -> Self {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { is_interactive, ..Self::default() }
    }

    /// Writes one or more lines at once, so that a client never sees part of a group.
    pub fn print(&mut self, text: &str) {
        let mut stdout = io::stdout().lock();
        let written =
            stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush());
        self.is_closed |= written.is_err();
        self.record(log::SENT, text);
    }

    pub fn error(&mut self, cause: &str) {
        self.print(&format!("info string ERROR {cause}"));
        self.errors.iter_mut().for_each(|errors| errors.push(cause.to_owned()));
    }

    pub fn record_input(&mut self, line: &str) {
        self.record(log::RECEIVED, line);
    }

    /// An empty path ends the logging.
    pub fn set_log(&mut self, path: &Path) -> io::Result<()> {
        if path.as_os_str().is_empty() {
            self.log = None;
        } else if self.log.as_ref().is_none_or(|log| log.path != path) {
            self.log = Some(Log::open(path)?);
        }
        Ok(())
    }

    /// A log that cannot be written must not cost a game, so it ends with one error.
    fn record(&mut self, direction: &str, text: &str) {
        let Some(log) = &mut self.log else { return };
        if let Err(cause) = log.record(direction, text) {
            let name = quoted(log.path.as_os_str().as_encoded_bytes());
            self.log = None;
            self.error(&format!("the Debug Log File {name} ends here: {cause}"));
        }
    }
}
