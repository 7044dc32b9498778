//! Finding the table files, and naming the bad ones.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bstr::ByteSlice;
use parking_lot::Mutex;
use shakmaty::Chess;
use shakmaty_syzygy::{Metric, ProbeError, Syzygy, SyzygyError, Tablebase};

use super::reader::{CachedFiles, TableFile};
use crate::sys::whole_file;

pub struct Tablebases {
    pub(super) tables: Tablebase<Chess>,
    file_count: usize,
    /// By name. Of two files with one name, the later is used.
    files: HashMap<OsString, Arc<TableFile>>,
    /// By name: the tables that failed in a probe, each with its complaint until that is collected.
    failures: Mutex<BTreeMap<String, Option<String>>>,
}

impl Tablebases {
    /// Opens every table in a list of folders, and returns a complaint about each folder or file
    /// that it had to skip. `None` if no folder could be read.
    pub fn open(folders: impl AsRef<OsStr>) -> (Option<Self>, Vec<String>) {
        let mut complaints = Vec::new();
        let opened = find_tables(folders.as_ref(), &mut complaints).and_then(|found| {
            Self::of(&found, &mut complaints)
                .map_err(|cause| complaints.push(format!("cannot cache the tablebases: {cause}")))
                .ok()
        });
        (opened, complaints)
    }

    fn of(found: &[(PathBuf, u64)], complaints: &mut Vec<String>) -> io::Result<Self> {
        let cached = Arc::new(CachedFiles::new(found)?);
        let mut tables = Tablebase::with_filesystem(cached.clone());
        let (mut files, mut file_count) = (HashMap::new(), 0);
        for (path, _) in found {
            match tables.add_file(path) {
                Ok(()) => {
                    files.insert(path.file_name().unwrap_or_default().into(), cached.get(path)?);
                    file_count += 1;
                }
                Err(cause) => complaints.push(skipped(path, &cause)),
            }
        }
        Ok(Self { tables, file_count, files, failures: Mutex::default() })
    }

    pub fn file_count(&self) -> usize {
        self.file_count
    }

    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// Damage inside a file shows only when it is probed.
    pub(super) fn note(&self, error: &SyzygyError) {
        let SyzygyError::ProbeFailed { metric, material, error } = error else { return };
        let extension = if *metric == Metric::Wdl { Chess::TBW.ext } else { Chess::TBZ.ext };
        let name = format!("{material}.{extension}");
        let file = self.files.get(OsStr::new(&name));
        if file.is_some_and(|file| file.is_failing.swap(true, Relaxed)) {
            return;
        }
        self.failures.lock().entry(name).or_insert_with_key(|name| {
            let path = file.map_or(Path::new(name), |file| &file.path);
            Some(match &**error {
                ProbeError::Read { error } => skipped(path, error),
                _ => skipped(path, &"it is damaged"),
            })
        });
    }

    /// One complaint for each table that has failed for the first time since the last call. Failed
    /// tables are tried again after this, since a disk may come back.
    pub fn take_complaints(&self) -> Vec<String> {
        let mut failures = self.failures.lock();
        for file in failures.keys().filter_map(|name| self.files.get(OsStr::new(name))) {
            file.is_failing.store(false, Relaxed);
        }
        failures.values_mut().filter_map(Option::take).collect()
    }
}

/// The path and size of each table. `None` if no folder could be read.
fn find_tables(folders: &OsStr, complaints: &mut Vec<String>) -> Option<Vec<(PathBuf, u64)>> {
    let (mut found, mut any_readable) = (Vec::new(), false);
    let is_separator = |&byte: &u8| byte == b';' || byte == b':' && !cfg!(windows);
    let names = folders.as_encoded_bytes().split(is_separator).map(<[u8]>::trim_ascii);
    for folder in names.filter(|name| !name.is_empty()).map(<[u8]>::to_path_lossy) {
        let mut paths: Vec<PathBuf> = match fs::read_dir(&folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(cause) => {
                complaints.push(format!("cannot read the tablebase folder {folder:?}: {cause}"));
                continue;
            }
        };
        any_readable = true;
        paths.sort();
        for path in paths {
            match table_size(&path) {
                Ok(size) => found.extend(size.map(|size| (path, size))),
                Err(cause) => complaints.push(skipped(&path, &cause)),
            }
        }
    }
    any_readable.then_some(found)
}

/// `None` for a file that is not named like a table.
fn table_size(path: &Path) -> io::Result<Option<u64>> {
    let is_named_for = |ext: &str| path.extension().is_some_and(|own| own == ext);
    let Some(kind) = [Chess::TBW, Chess::TBZ].into_iter().find(|kind| is_named_for(kind.ext))
    else {
        return Ok(None);
    };
    let (mut file, mut magic) = (whole_file::open(path)?, [0; 4]);
    if file.read(&mut magic)? < 4 || magic != kind.magic {
        return Err(io::Error::other("it is not a Syzygy table"));
    }
    Ok(Some(file.metadata()?.len()))
}

fn skipped(path: &Path, cause: &dyn std::fmt::Display) -> String {
    format!("skipped the tablebase file {path:?}: {cause}")
}
