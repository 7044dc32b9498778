//! The engine's options for a command that searches without a UCI session.

use std::ffi::OsStr;

use super::options;
use super::state::State;
use crate::engine::Engine;

/// They would do nothing: no UCI is spoken, and every record starts from an empty table.
const SESSION_ONLY: [&str; 4] = ["Debug Log File", "HashFile", "Load Hash", "Save Hash"];

/// Applies each name and value as `setoption` would. `SyzygyPath` is the caller's to handle, since
/// a session announces its tables on standard output.
pub fn with_options(engine: Engine, settings: &[(&str, &OsStr)]) -> Result<Engine, String> {
    if settings.is_empty() {
        return Ok(engine);
    }
    let mut state = State::new().map_err(|cause| cause.to_string())?;
    state.engine = engine;
    for &(name, value) in settings {
        if let Some(name) = SESSION_ONLY.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            return Err(format!("{name} works only in a UCI session"));
        }
        options::set(&mut state, name, value)?;
    }
    state.prepare_engine();
    Ok(state.engine)
}
