//! A report as tables for people.

use std::fmt::{self, Display, Formatter};

use super::Report;
use crate::tree::Algorithm;
use crate::tree::record::{ByType, Cutoffs, name_of};

impl Report {
    /// Which search this was, in one line.
    pub(super) fn title(&self) -> String {
        let algorithm = match self.algorithm {
            Algorithm::Minimax => "Minimax",
            Algorithm::Alphabeta => "Alpha-beta",
            Algorithm::Pvs => "PVS",
            Algorithm::Mtdf => "MTD(f)",
            Algorithm::Sss => "SSS*",
        };
        let mode = if self.exact { "exact" } else { "as in play" };
        format!("{algorithm} to depth {}, {mode}", self.depth)
    }

    /// The best move and the value, in one line.
    pub(super) fn result(&self) -> String {
        let value = match self.mate {
            Some(0) => "checkmated".to_owned(),
            Some(moves) if moves < 0 => format!("mated in {}", -moves),
            Some(moves) => format!("mate in {moves}"),
            None if self.synthetic.is_some() => format!("value {}", self.value),
            None => format!("{:+} cp (score {})", self.value, self.score),
        };
        format!("{}, {value}", self.pv_names.first().map_or("no move", String::as_str))
    }

    fn write_summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (counts, minimal) = (&self.statistics, &self.minimal_tree);
        let (tt, transpositions) = (&counts.tt, &counts.transpositions);
        let mut line = |name: &str, text: String| writeln!(f, "{name:<22}{text}");
        line("Search", self.title())?;
        if let Some(fen) = &self.fen {
            line("Position", fen.clone())?;
            let names = self.ordering.join(",");
            line("Ordering", if names.is_empty() { "none".to_owned() } else { names })?;
        }
        if let Some(tree) = self.synthetic {
            line(
                "Tree",
                format!("{} moves a node, {} order", tree.branching, name_of(tree.order)),
            )?;
        }
        line("Best move", self.result())?;
        if !self.pv_names.is_empty() {
            line("PV", self.pv_names.join(if self.fen.is_some() { " " } else { ", " }))?;
        }
        line("Nodes", format!("{} ({} in all iterations)", counts.nodes, counts.total_nodes))?;
        line("Leaves", counts.leaves.to_string())?;
        line("Effective branching", format!("{:.2}", self.effective_branching_factor))?;
        let (leaves, moves, ratio) = (minimal.leaves, minimal.branching, minimal.ratio);
        let ratio = if ratio < 0.01 { format!("{ratio:.1e}") } else { format!("{ratio:.2}") };
        line(
            "Minimal tree",
            format!("{leaves} leaves at {moves:.1} moves a node; this tree is {ratio} times that"),
        )?;
        line("First-move cutoffs", first_move_cutoffs(&counts.cutoffs))?;
        if !self.exact {
            line("  in quiescence", first_move_cutoffs(&counts.qsearch_cutoffs))?;
        }
        let (probes, hits, cutoffs) = (tt.probes, tt.hits, tt.cutoffs);
        line("Table", format!("{probes} probes, {hits} hits, {cutoffs} cutoffs"))?;
        let bound = if transpositions.undercounted { "at least " } else { "" };
        let (total, across) = (transpositions.total, transpositions.across_plies);
        line("Transpositions", format!("{bound}{total} ({across} by another number of moves)"))?;
        line("Cut by repetition", counts.repetitions.to_string())
    }
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn first_move_cutoffs(cutoffs: &Cutoffs) -> String {
    match cutoffs.total {
        0 => "no cutoffs".to_owned(),
        total => format!("{} of {total}", percent(cutoffs.on_first_move, total)),
    }
}

/// A table with no rows is left out.
fn write_table<const N: usize>(
    f: &mut Formatter<'_>,
    (title, headings): (&str, [&str; N]),
    rows: impl Iterator<Item = (String, [impl Display; N])>,
) -> fmt::Result {
    for (index, (name, cells)) in rows.enumerate() {
        if index == 0 {
            writeln!(f, "\n{title:<22}{}", headings.map(|text| format!("{text:>12}")).concat())?;
        }
        writeln!(f, "  {name:<20}{}", cells.map(|cell| format!("{cell:>12}")).concat())?;
    }
    Ok(())
}

/// Counts with their shares, the greatest first.
fn write_shares(
    f: &mut Formatter<'_>,
    (title, unit): (&str, &str),
    counts: impl Iterator<Item = (String, u64)>,
) -> fmt::Result {
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let total = counts.iter().map(|(_, count)| count).sum();
    let row = |(name, count): (String, u64)| {
        (name.replace('_', " "), [count.to_string(), percent(count, total)])
    };
    write_table(f, (title, [unit, "share"]), counts.into_iter().map(row))
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let counts = &self.statistics;
        self.write_summary(f)?;

        let iterations = counts.iterations.iter();
        let rows = iterations.map(|each| (each.depth.to_string(), [each.nodes, each.passes]));
        write_table(f, ("Iteration", ["nodes", "passes"]), rows)?;

        let rows = counts.plies.iter().enumerate().map(|(number, ply)| {
            let ByType { pv, cut, all } = ply.actual;
            (number.to_string(), [ply.nodes, pv, cut, all, ply.qsearch])
        });
        write_table(f, ("Ply", ["nodes", "PV", "cut", "all", "quiescence"]), rows)?;

        let ByType { pv, cut, all } = counts.node_types;
        let rows = [("PV", pv), ("cut", cut), ("all", all)]
            .map(|(name, ByType { pv, cut, all })| (name.to_owned(), [pv, cut, all]));
        write_table(f, ("Expected", ["was PV", "was cut", "was all"]), rows.into_iter())?;

        let suppliers = counts.cutoffs.by_heuristic.iter();
        write_shares(f, ("Cutoff by", "cutoffs"), suppliers.map(|(by, &n)| (by.to_string(), n)))?;
        let endings = counts.endings.iter();
        write_shares(f, ("Node ended by", "nodes"), endings.map(|(by, &n)| (by.to_string(), n)))?;
        let pruned = counts.pruned_moves.iter();
        write_shares(f, ("Move skipped by", "moves"), pruned.map(|(by, &n)| (name_of(by), n)))
    }
}
