//! Regular files that the user names: opened without blocking, and written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// Refuses a folder, a device or a pipe. Opening a pipe could block for ever.
pub fn refuse_special(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok(())
}

pub fn open(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    File::open(path)
}

/// Lets `fill` write a temporary file beside `path`, and then renames it to `path`.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming over a link or a device would replace it, which is never what is meant.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    refuse_special(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let temporary = builder.prefix(".rookery-").tempfile_in(folder.unwrap_or(Path::new(".")))?;
    let mut writer = BufWriter::new(temporary.as_file());
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    temporary.persist(path)?;
    Ok(())
}
