//! The tree for Graphviz.

use std::io::{self, Write};

use super::scene::Scene;
use crate::search::NodeType;
use crate::tree::Explanation;

const OPENING: &str = "digraph search {";

/// Whether a file that begins so is such a graph.
pub fn is_dot(head: &[u8]) -> bool {
    head.starts_with(OPENING.as_bytes())
}

/// Draws at most `most` nodes. Returns a note if that is not all of them.
pub fn write_dot(
    explanation: &Explanation,
    most: usize,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    let (scene, report) = (Scene::new(explanation, most), &explanation.report);
    let omission = scene.omission();
    let key =
        "Yellow: PV node. Blue: cut node. Grey: all node. Bold: the PV. Dashed: transposition.";
    let note = omission.as_deref().unwrap_or_default();
    writeln!(out, "{OPENING}")?;
    writeln!(out, "  label=\"{}: {}\\n{key}\\n{note}\";", report.title(), report.result())?;
    writeln!(out, "  labelloc=t; rankdir=LR; fontname=Helvetica;")?;
    writeln!(
        out,
        "  node [shape=box, style=\"filled,rounded\", fontname=Helvetica, fontsize=10];"
    )?;
    for (index, drawn) in scene.nodes.iter().enumerate() {
        let colour = match drawn.node.actual_type() {
            NodeType::Pv => "#ffe08a",
            NodeType::Cut => "#bcdcff",
            NodeType::All => "#e3e3e3",
        };
        let (name, score, window) = (scene.name(drawn), drawn.bounded_score(), drawn.window());
        let label = format!(
            "{name}  {score}\\ndepth {}  {window}\\n{}",
            drawn.node.args.depth.max(0),
            drawn.reason()
        );
        let pen = if scene.pv.contains(&index) { ", penwidth=3" } else { "" };
        writeln!(out, "  n{index} [label=\"{label}\", fillcolor=\"{colour}\"{pen}];")?;
        if let Some(parent) = scene.index_of(drawn.node.parent) {
            writeln!(out, "  n{parent} -> n{index};")?;
        }
        if let Some(first) = scene.index_of(drawn.node.transposes) {
            writeln!(
                out,
                "  n{index} -> n{first} [style=dashed, color=purple, constraint=false];"
            )?;
        }
    }
    writeln!(out, "}}")?;
    Ok(omission)
}
