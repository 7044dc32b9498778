//! The triangular PV table.

use crate::chess::Move;

/// The best line from each PV node on the current path.
#[derive(Default)]
pub struct PvTable(Vec<Vec<Move>>);

impl PvTable {
    pub fn clear(&mut self, ply: usize) {
        if self.0.len() < ply + 2 {
            self.0.resize_with(ply + 2, Vec::new);
        }
        self.0[ply].clear();
        self.0[ply + 1].clear();
    }

    /// Makes the line at `ply` be `mv` and then the line at the next ply.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        if let [line, continuation, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.append(continuation);
        }
    }

    pub fn of_root(&self) -> &[Move] {
        &self.0[0]
    }
}
