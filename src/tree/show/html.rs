//! The tree as one page that needs no other file.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;

use super::caption::Scene;
use crate::tree::Explanation;
use crate::tree::record::{Step, name_of};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// What `page.js` reads.
#[derive(Serialize)]
struct Data {
    title: String,
    result: String,
    omission: Option<String>,
    statistics: String,
    texts: Vec<String>,
    nodes: Vec<Row>,
}

/// A node, as an array to keep the page small. `page.js` names the columns.
#[derive(Serialize)]
struct Row(Option<usize>, [usize; 7], [u64; 5], Option<[usize; 2]>, Option<isize>);

/// Each text once, since most are the same for many nodes.
#[derive(Default)]
struct Texts {
    list: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Texts {
    fn index(&mut self, text: String) -> usize {
        *self.indices.entry(text).or_insert_with_key(|text| {
            self.list.push(text.clone());
            self.list.len() - 1
        })
    }
}

fn rows(scene: &Scene, texts: &mut Texts) -> Vec<Row> {
    let rows = scene.nodes.iter().map(|drawn| {
        let (node, args) = (&drawn.node, drawn.node.args);
        let words = [
            scene.name(drawn),
            name_of(args.expected),
            name_of(node.actual_type()),
            drawn.window(),
            drawn.bounded_score(),
            drawn.reason(),
            drawn.position.as_ref().map(|position| position.to_fen()).unwrap_or_default(),
        ];
        let depth = args.depth.max(0) as u64;
        let numbers = [depth, args.ply as u64, node.size, node.children, node.skipped_moves];
        let squares = match node.step {
            Step::Move(mv) => Some([mv.from().index(), mv.to().index()]),
            _ => None,
        };
        let first_visit = scene.index_of(node.transposes).map_or(-1, |index| index as isize);
        let words = words.map(|text| texts.index(text));
        Row(
            scene.index_of(node.parent),
            words,
            numbers,
            squares,
            node.transposes.and(Some(first_visit)),
        )
    });
    rows.collect()
}

/// Draws at most `most` nodes. Returns a note if that is not all of them.
pub fn write_html(
    explanation: &Explanation,
    most: usize,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    let (scene, report) = (Scene::new(explanation, most), &explanation.report);
    let mut texts = Texts::default();
    let nodes = rows(&scene, &mut texts);
    let data = Data {
        title: report.title(),
        result: report.result(),
        omission: scene.omission(),
        statistics: report.to_string(),
        texts: texts.list,
        nodes,
    };
    let page = TEMPLATE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT);
    out.write_all(page.replace("/*DATA*/", &serde_json::to_string(&data)?).as_bytes())?;
    Ok(data.omission)
}
