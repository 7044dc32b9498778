//! Files that appear whole or not at all.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Lets `fill` write a temporary file, which then takes the place of `path`.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failure = || format!("cannot write {}", path.display());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |name| std::fs::File::create_new(name))
        .with_context(failure)?;
    let mut writer = BufWriter::new(file.as_file_mut());
    let value = fill(&mut writer)?;
    writer.flush().with_context(failure)?;
    drop(writer);
    file.as_file().sync_all().with_context(failure)?;
    file.persist(path).with_context(failure)?;
    Ok(value)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |writer| {
        writer.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
    })
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn remove(path: &Path) -> Result<()> {
    std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}

/// A value that is stored as a JSON object, along with the version of its format.
pub trait Versioned: DeserializeOwned + Serialize {
    const VERSION: u32;

    fn save(&self, path: &Path) -> Result<()> {
        let mut json = serde_json::to_value(self)?;
        json["version"] = Self::VERSION.into();
        write(path, &serde_json::to_vec_pretty(&json)?)
    }

    fn load(path: &Path) -> Result<Self> {
        let failure = || format!("cannot read {}", path.display());
        let json: serde_json::Value = serde_json::from_slice(&read(path)?).with_context(failure)?;
        ensure!(json["version"] == Self::VERSION, "{} has an unknown version", path.display());
        serde_json::from_value(json).with_context(failure)
    }
}
