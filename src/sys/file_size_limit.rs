//! The limit on a file's size that `ulimit -f` sets.

use std::io;

/// Makes a write past the limit fail with an error. By default SIGXFSZ would kill the process.
/// Windows has no such limit.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
