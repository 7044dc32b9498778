//! `--syzygy` and `--option`.

use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap_lex::OsStrExt;

use crate::engine::Engine;
use crate::syzygy::Tablebases;
use crate::uci;

#[derive(clap::Args)]
pub struct EngineOptions {
    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(long, value_name = "PATH")]
    syzygy: Option<OsString>,
    /// Set a UCI option, such as EvalFile=my.nnue; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    #[arg(value_parser = OsStringValueParser::new().try_map(name_and_value))]
    options: Vec<(String, OsString)>,
}

fn name_and_value(text: OsString) -> Result<(String, OsString), &'static str> {
    let (name, value) = text.split_once("=").ok_or("it has no =")?;
    Ok((name.to_string_lossy().trim().to_owned(), value.to_owned()))
}

impl EngineOptions {
    /// Also returns a warning for each tablebase file or folder that was skipped.
    pub fn apply(&self, engine: Engine) -> Result<(Engine, Vec<String>), String> {
        let settings = self.options.iter().map(|(name, value)| (name.as_str(), value.as_os_str()));
        let (paths, others): (Vec<_>, Vec<_>) =
            settings.partition(|(name, _)| name.eq_ignore_ascii_case("SyzygyPath"));
        let mut engine = uci::with_options(engine, &others)?;
        let folders = paths.last().map(|&(_, folders)| folders).or(self.syzygy.as_deref());
        let Some(folders) = folders.filter(|&it| !it.is_empty() && it != OsStr::new("<empty>"))
        else {
            return Ok((engine, Vec::new()));
        };
        let (tablebases, complaints) = Tablebases::open(folders);
        let tablebases = tablebases.filter(|found| found.file_count() > 0).ok_or_else(|| {
            let cause = format!("found no tablebases in {}", folders.display());
            [&[cause][..], &complaints].concat().join("; ")
        })?;
        engine.probing.tablebases = Some(Arc::new(tablebases));
        Ok((engine, complaints))
    }
}
