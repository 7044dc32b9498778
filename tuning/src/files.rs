//! Whole files, with errors that name them, and which of them a command may replace.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rookery::internals::sys::whole_file;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A kind of file that a command writes.
pub struct Kind {
    pub name: &'static str,
    /// Gets the start of a file. Any version counts, and so does a file that is damaged later on.
    pub recognises: fn(&[u8]) -> bool,
}

pub const NET: Kind =
    Kind { name: "a Rookery net", recognises: |head| head.starts_with(b"ROOKNNUE") };
pub const WEIGHTS: Kind =
    Kind { name: "a file of float weights", recognises: |head| head.starts_with(b"RKFW") };
pub const PLOT: Kind = Kind {
    name: "a plot of losses",
    recognises: |head| {
        head.starts_with(b"<svg ") && String::from_utf8_lossy(head).contains(">\nloss\n</text>")
    },
};

impl Kind {
    /// Refuses an output that holds another kind of file, or is one of the command's `inputs`.
    /// It is called before the work, so that a refusal wastes none.
    pub fn claim(&self, output: &Path, inputs: &[PathBuf]) -> Result<()> {
        let failure = || format!("cannot write {}", output.display());
        let is_input = inputs.iter().any(|input| is_same(input, output));
        ensure!(!is_input, "{}: it is an input of this command", failure());
        whole_file::refuse_foreign(output, self.name, self.recognises).with_context(failure)
    }

    /// Copies `input` to `INPUT.previous` if the command is about to update it in place.
    pub fn keep_if_replaced(&self, input: &Path, output: &Path) -> Result<()> {
        if is_same(input, output) {
            let copy = output.with_added_extension("previous");
            self.claim(&copy, &[])?;
            write(&copy, &read(input)?)?;
            eprintln!("{} is updated in place, and kept as {}", input.display(), copy.display());
        }
        Ok(())
    }
}

fn is_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|it| it == first))
}

/// Lets `fill` write a temporary file, which then takes the place of `path`.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    whole_file::write(path, |writer| fill(writer).map_err(io::Error::other))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |writer| Ok(writer.write_all(bytes)?))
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
