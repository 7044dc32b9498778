//! The file to analyse, read one record ahead on a thread of its own.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crossbeam::channel::{self, Receiver};
use same_file::Handle;

use crate::formats::pgn::Epilogue;
use crate::formats::{self, Fault, Record};
use crate::search::STACK_BYTES;

/// How long a finished game waits for a pipe to show whether remarks follow it.
const PIPE_PATIENCE: Duration = Duration::from_millis(200);

pub struct Input {
    pub name: String,
    /// `None` for a pipe or a terminal.
    file: Option<Handle>,
    records: Receiver<Result<Record, Fault>>,
    peeked: Option<Result<Record, Fault>>,
}

impl Input {
    /// `None` is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let name = path.map_or("standard input".to_owned(), |path| path.display().to_string());
        let refusal = |cause| format!("cannot read {name}: {cause}");
        let source = path.map(open).transpose().map_err(refusal)?;
        let handle = match &source {
            Some(source) => source.get_ref().try_clone().and_then(Handle::from_file),
            None => Handle::stdin(),
        };
        let file = handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
        let (sender, records) = channel::bounded(0);
        let read = move || {
            let source: Box<dyn BufRead> = match source {
                Some(source) => Box::new(source),
                None => Box::new(io::stdin().lock()),
            };
            formats::read(source).try_for_each(|record| sender.send(record).ok())
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(read).map_err(refusal)?;
        Ok(Self { name, file, records, peeked: None })
    }

    pub fn is_same_file_as(&self, other: &Handle) -> bool {
        self.file.as_ref() == Some(other)
    }

    /// The remarks at the end of the input, if they come next.
    pub fn epilogue(&mut self) -> Option<Epilogue> {
        let next = match self.file {
            Some(_) => self.records.recv().ok()?,
            None => self.records.recv_timeout(PIPE_PATIENCE).ok()?,
        };
        if let Ok(Record::Epilogue(epilogue)) = next {
            return Some(epilogue);
        }
        self.peeked = Some(next);
        None
    }
}

impl Iterator for Input {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peeked.take().or_else(|| self.records.recv().ok())
    }
}

pub fn open(path: &Path) -> io::Result<BufReader<File>> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    File::open(path).map(BufReader::new)
}
