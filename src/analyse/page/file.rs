//! The page on disk. Each game is appended when it is done, so an interrupt leaves a working page.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::data::GameData;
use crate::analyse::review::Review;
use crate::analyse::summary::Summary;
use crate::formats::pgn::Pgn;
use crate::sys::whole_file;

/// It leaves out the closing tags of `body` and `html`, as HTML allows.
const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 4] = [
    include_str!("board.js"),
    include_str!("graph.js"),
    include_str!("moves.js"),
    include_str!("page.js"),
];
/// From the template's head.
const SIGNATURE: &str = r#"<meta name="generator" content="Rookery game review">"#;

pub struct Page {
    path: PathBuf,
    /// Open once the first game is written. Until then an older page stays.
    file: Option<File>,
}

impl Page {
    /// Fails now, and not after a long search, if the page cannot go there.
    pub fn at(path: &Path) -> io::Result<Self> {
        whole_file::refuse_foreign(path, "a Rookery game review", |head| {
            let head = String::from_utf8_lossy(head);
            head.starts_with("<!DOCTYPE html>") && head.contains(SIGNATURE)
        })?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))?;
        Ok(Self { path: path.to_owned(), file: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `pgn` is annotated already, and `summary` includes it.
    pub fn add_game(&mut self, pgn: &Pgn, reviews: &[Review], summary: &Summary) -> io::Result<()> {
        // Without a `<`, no text from the file can close the element.
        let json = serde_json::to_string(&GameData::new(pgn, reviews, summary))?;
        let json = json.replace('<', "\\u003c");
        let element = format!("<script type=\"application/json\">{json}</script>\n");
        if let Some(file) = &mut self.file {
            return file.write_all(element.as_bytes());
        }
        let head = TEMPLATE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", &SCRIPTS.join("\n"));
        whole_file::write(&self.path, |file| write!(file, "{head}{element}"))?;
        self.file = Some(File::options().append(true).open(&self.path)?);
        Ok(())
    }
}
