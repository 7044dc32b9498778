//! Writing a file so that it appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// Lets `fill` write a temporary file beside `path`, and then renames it to `path`.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming over a link or a device would replace it, which is never what is meant.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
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
