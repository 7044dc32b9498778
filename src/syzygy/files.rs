//! Finding the table files, and naming the bad ones.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use parking_lot::Mutex;
use shakmaty::Chess;
use shakmaty_syzygy::{Metric, Syzygy, SyzygyError, Tablebase};

use crate::sys::whole_file;

pub struct Tablebases {
    pub(super) tables: Tablebase<Chess>,
    files: Vec<PathBuf>,
    /// By name: the tables that failed in a probe, each with its complaint until that is collected.
    failures: Mutex<BTreeMap<String, Option<String>>>,
}

impl Tablebases {
    /// Opens every table in a list of folders, and returns a complaint about each folder or file
    /// that it had to skip. `None` if no folder could be read.
    pub fn open(folders: impl AsRef<OsStr>) -> (Option<Self>, Vec<String>) {
        let mut opened =
            Self { tables: Tablebase::new(), files: Vec::new(), failures: Mutex::default() };
        let (mut complaints, mut any_readable) = (Vec::new(), false);
        let is_separator = |&byte: &u8| byte == b';' || byte == b':' && !cfg!(windows);
        let names = folders.as_ref().as_encoded_bytes().split(is_separator).map(<[u8]>::trim_ascii);
        for folder in names.filter(|name| !name.is_empty()).map(<[u8]>::to_path_lossy) {
            match fs::read_dir(&folder) {
                Ok(entries) => {
                    let mut paths: Vec<PathBuf> =
                        entries.flatten().map(|entry| entry.path()).collect();
                    paths.sort();
                    complaints.extend(paths.iter().filter_map(|path| {
                        opened.add(path).err().map(|cause| skipped(path, &cause))
                    }));
                    any_readable = true;
                }
                Err(cause) => {
                    complaints.push(format!("cannot read the tablebase folder {folder:?}: {cause}"))
                }
            }
        }
        (any_readable.then_some(opened), complaints)
    }

    /// Files that are not named like tables are passed over.
    fn add(&mut self, path: &Path) -> io::Result<()> {
        let is_named_for = |ext: &str| path.extension().is_some_and(|own| own == ext);
        let Some(kind) = [Chess::TBW, Chess::TBZ].into_iter().find(|kind| is_named_for(kind.ext))
        else {
            return Ok(());
        };
        let mut magic = [0; 4];
        if whole_file::open(path)?.read(&mut magic)? < 4 || magic != kind.magic {
            return Err(io::Error::other("it is not a Syzygy table"));
        }
        self.tables.add_file(path)?;
        self.files.push(path.to_owned());
        Ok(())
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// Damage inside a file shows only when it is probed.
    pub(super) fn note(&self, error: &SyzygyError) {
        let SyzygyError::ProbeFailed { metric, material, error } = error else { return };
        let extension = if *metric == Metric::Wdl { Chess::TBW.ext } else { Chess::TBZ.ext };
        let name = format!("{material}.{extension}");
        self.failures.lock().entry(name).or_insert_with_key(|name| {
            let path = self.files.iter().rfind(|path| path.ends_with(name));
            Some(skipped(path.map_or(Path::new(name), PathBuf::as_path), error))
        });
    }

    /// One complaint for each table that has failed for the first time since the last call.
    pub fn take_complaints(&self) -> Vec<String> {
        self.failures.lock().values_mut().filter_map(Option::take).collect()
    }
}

fn skipped(path: &Path, cause: &dyn std::fmt::Display) -> String {
    format!("skipped the tablebase file {path:?}: {cause}")
}
