//! The tree as one page that needs no other file.

use std::io::{self, Write};

use serde::Serialize;

use super::rows::Rows;
use super::scene::Scene;
use crate::tree::Explanation;

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const WORDS: &str = include_str!("page/words.html");
/// Each uses only those before it.
const SCRIPTS: [&str; 5] = [
    include_str!("page/rows.js"),
    include_str!("page/elements.js"),
    include_str!("page/list.js"),
    include_str!("page/details.js"),
    include_str!("page/input.js"),
];

/// What the scripts read.
#[derive(Serialize)]
struct Data {
    title: String,
    result: String,
    omission: Option<String>,
    statistics: String,
    exact: bool,
    #[serde(flatten)]
    rows: Rows,
}

/// Whether a file that begins so is such a page.
pub fn is_html(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains("<title>Rookery search tree</title>")
}

/// Draws at most `most` nodes. Returns a note if that is not all of them.
pub fn write_html(
    explanation: &Explanation,
    most: usize,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    let (scene, report) = (Scene::new(explanation, most), &explanation.report);
    let data = Data {
        title: report.title(),
        result: report.result(),
        omission: scene.omission(),
        statistics: report.to_string(),
        exact: report.exact,
        rows: Rows::new(&scene, explanation),
    };
    let page = TEMPLATE
        .replace("/*STYLE*/", STYLE)
        .replace("<!--WORDS-->", WORDS)
        .replace("/*SCRIPT*/", &SCRIPTS.join("\n"));
    // With `<` escaped, no text can close the script element that holds it.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    out.write_all(page.replace("/*DATA*/", &json).as_bytes())?;
    Ok(data.omission)
}
