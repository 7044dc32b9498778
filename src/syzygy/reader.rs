//! The files as shakmaty-syzygy sees them: read from the cache, and from the disk on a miss.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile, ReadHint};

use super::cache::{PAGE_BYTES, PageCache};
use super::descriptors::Descriptors;
use super::header;
use crate::sys::whole_file;

const PAGE: u64 = PAGE_BYTES as u64;

pub struct TableFile {
    pub path: PathBuf,
    /// While this is set every read fails at once, since failing afresh in each probe is slow.
    pub is_failing: AtomicBool,
    number: usize,
    size: u64,
    first_page: u64,
    cache: Arc<PageCache>,
    descriptors: Arc<Descriptors>,
}

impl TableFile {
    fn open(&self) -> io::Result<File> {
        let file = whole_file::open(&self.path)?;
        if file.metadata()?.len() == self.size { Ok(file) } else { Err(resized()) }
    }

    #[cold]
    fn read_from_disk(&self, page: u64, start: usize, buffer: &mut [u8]) -> io::Result<()> {
        let bytes = &mut [0; PAGE_BYTES][..(self.size - page * PAGE).min(PAGE) as usize];
        self.descriptors.read(self.number, || self.open(), page * PAGE, bytes).map_err(
            |cause| if cause.kind() == ErrorKind::UnexpectedEof { resized() } else { cause },
        )?;
        self.cache.write(self.first_page + page, bytes);
        buffer.copy_from_slice(&bytes[start..][..buffer.len()]);
        Ok(())
    }
}

fn resized() -> io::Error {
    io::Error::other("its size has changed")
}

struct Reader(Arc<TableFile>);

impl RandomAccessFile for Reader {
    /// Reads no further than the end of the page.
    fn read_at(&self, buffer: &mut [u8], offset: u64, _: ReadHint) -> io::Result<usize> {
        let file = &*self.0;
        if file.is_failing.load(Relaxed) {
            return Err(ErrorKind::InvalidData.into());
        }
        let (page, start) = (offset / PAGE, (offset % PAGE) as usize);
        let left = file.size.saturating_sub(offset).min(PAGE - offset % PAGE);
        let length = buffer.len().min(left as usize);
        let buffer = &mut buffer[..length];
        if length > 0 && !file.cache.read(file.first_page + page, start, buffer) {
            file.read_from_disk(page, start, buffer)?;
        }
        Ok(length)
    }
}

/// A fixed set of files, which share one cache and one pool of descriptors.
pub struct CachedFiles(HashMap<PathBuf, Arc<TableFile>>);

impl CachedFiles {
    /// Takes each file's path and size.
    pub fn new(files: &[(PathBuf, u64)]) -> io::Result<Self> {
        let pages = files.iter().map(|(_, size)| size.div_ceil(PAGE)).sum();
        let cache = Arc::new(PageCache::for_pages(pages)?);
        let descriptors = Arc::new(Descriptors::new());
        let (mut by_path, mut first_page) = (HashMap::new(), 0);
        for (number, (path, size)) in files.iter().enumerate() {
            let file = TableFile {
                path: path.clone(),
                is_failing: AtomicBool::new(false),
                number,
                size: *size,
                first_page,
                cache: cache.clone(),
                descriptors: descriptors.clone(),
            };
            by_path.insert(path.clone(), Arc::new(file));
            first_page += size.div_ceil(PAGE);
        }
        Ok(Self(by_path))
    }

    pub fn get(&self, path: &Path) -> io::Result<Arc<TableFile>> {
        self.0.get(path).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Filesystem for CachedFiles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        Ok(self.get(path)?.size)
    }

    fn read_dir(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        let reader = Reader(self.get(path)?);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        header::check_side_to_move(&name, &reader)?;
        Ok(Box::new(reader))
    }
}
