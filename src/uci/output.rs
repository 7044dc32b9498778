//! Standard output, and the log of both directions.

use std::fs::{File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::sys::whole_file;

#[derive(Default)]
pub struct Output {
    /// Whether a person is both typing and reading.
    pub is_interactive: bool,
    /// Set once a write has failed: nobody is listening any more.
    pub is_closed: bool,
    /// The errors so far, if they are being collected for the exit status.
    pub errors: Option<Vec<String>>,
    log: Option<(String, File)>,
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
        self.record("<<", text);
    }

    pub fn error(&mut self, cause: &str) {
        self.print(&format!("info string ERROR {cause}"));
        self.errors.iter_mut().for_each(|errors| errors.push(cause.to_owned()));
    }

    pub fn record_input(&mut self, line: &str) {
        self.record(">>", line);
    }

    /// Appends to the file at `path`; an empty path ends the logging.
    pub fn set_log(&mut self, path: &str) -> io::Result<()> {
        if path.is_empty() {
            self.log = None;
        } else if self.log.as_ref().is_none_or(|(current, _)| current != path) {
            whole_file::refuse_special(path.as_ref())?;
            self.log =
                Some((path.to_owned(), OpenOptions::new().create(true).append(true).open(path)?));
        }
        Ok(())
    }

    /// A log that cannot be written must not cost a game, so failures are ignored.
    fn record(&mut self, direction: &str, text: &str) {
        let Some((_, file)) = &mut self.log else { return };
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let seconds = now.as_secs();
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let time = format!("{hour:02}:{minute:02}:{second:02}.{:03}", now.subsec_millis());
        let stamped: String =
            text.lines().map(|line| format!("{time} {direction} {line}\n")).collect();
        let _ = file.write_all(stamped.as_bytes());
    }
}
