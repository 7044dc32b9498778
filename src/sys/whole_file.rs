//! Regular files that the user names: opened without blocking, and written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read};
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

/// Refuses an output path that holds a read-only file, or a file of another kind than is about to
/// be written. A missing or empty file is free to take.
///
/// `is_of_kind` gets the file's first 64 KiB. `kind` is for the error: "a Rookery hash file".
pub fn refuse_foreign(
    path: &Path,
    kind: &str,
    is_of_kind: impl FnOnce(&[u8]) -> bool,
) -> io::Result<()> {
    const HEAD_BYTES: u64 = 1 << 16;
    refuse_special(path)?;
    // A rename asks only the folder for permission, so ask the file here.
    match path.metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let mut head = Vec::new();
    File::options().read(true).write(true).open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    if head.is_empty() || is_of_kind(&head) {
        return Ok(());
    }
    let cause = format!("it exists and is not {kind}; remove it or choose another name");
    Err(io::Error::new(ErrorKind::AlreadyExists, cause))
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_missing_file_an_empty_one_or_one_of_the_kind_may_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("output");
        let check = |path: &Path| {
            refuse_foreign(path, "ours", |head| head.starts_with(b"OURS"))
                .map_err(|cause| cause.kind())
        };
        assert_eq!(check(&path), Ok(()));
        assert!(check(folder.path()).is_err());
        for (text, verdict) in
            [("", Ok(())), ("a thesis", Err(ErrorKind::AlreadyExists)), ("OURS 1", Ok(()))]
        {
            fs::write(&path, text).unwrap();
            assert_eq!(check(&path), verdict);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(check(&path), Err(ErrorKind::PermissionDenied));
    }
}
