//! The prior: the log-odds that a quiet move beats alpha.
//!
//! They are a sum of weights for the node's setting, for cues to what the move does, and for its
//! records in the history tables. `rookery-tuning prior` trains the weights.

mod atlas;
mod lesson;
mod scene;

use bytemuck::{Pod, Zeroable};

pub use lesson::{Lesson, Trial};
pub use scene::{CUES, Cues, Scene};

use super::node::Node;
use crate::chess::PieceKind;

/// A move that scores this much more has e times the odds.
pub const NAT: i32 = 1024;
/// A move's entries in the history tables, and last whether it is the countermove.
pub const RECORDS: usize = 6;
/// A record of this size adds its whole weight.
pub const RECORD_UNIT: i32 = 1 << 13;
pub const SETTINGS: usize = DEPTHS * LEADS;
const DEPTHS: usize = 7;
const LEADS: usize = 32;

const HEADER: [u8; 16] = *b"RookeryPrior\0\0\0\x01";

pub type Records = [i32; RECORDS];

/// A node's depth, and how far its evaluation is from alpha or else that it is in check.
#[inline(always)]
pub(super) fn setting(node: &Node) -> usize {
    let lead = node.lead().map_or(0, |lead| ((lead >> 4) + 17).clamp(1, LEADS as i32 - 1));
    (node.task.depth.clamp(1, DEPTHS as i32) - 1) as usize * LEADS + lead as usize
}

/// A little-endian 16-bit number.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weight([u8; 2]);

impl Weight {
    pub fn of_nats(nats: f32) -> Self {
        Self(((nats * NAT as f32).round() as i16).to_le_bytes())
    }

    #[inline(always)]
    fn value(self) -> i32 {
        i16::from_le_bytes(self.0).into()
    }
}

/// Laid out as its file is, so that a file of the wrong size does not compile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Prior {
    header: [u8; HEADER.len()],
    pub records: [Weight; RECORDS],
    /// By kind of piece, cue, and the cue's value.
    pub cues: [[[Weight; 256]; CUES]; PieceKind::ALL.len()],
    pub settings: [Weight; SETTINGS],
}

pub static PRIOR: Prior = bytemuck::must_cast(*include_bytes!("weights.bin"));

impl Prior {
    pub fn blank() -> Self {
        Self { header: HEADER, ..Self::zeroed() }
    }

    #[inline(always)]
    pub fn of_setting(&self, setting: usize) -> i32 {
        self.settings[setting].value()
    }

    #[inline(always)]
    pub fn of_cues(&self, kind: PieceKind, cues: Cues) -> i32 {
        let tables = self.cues[kind.index()].iter().zip(cues);
        tables.map(|(table, cue)| table[usize::from(cue)].value()).sum()
    }

    #[inline(always)]
    pub fn of_records(&self, records: Records) -> i32 {
        let pairs = records.into_iter().zip(self.records);
        pairs.map(|(record, weight)| record * weight.value()).sum::<i32>() >> RECORD_UNIT.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Move, Position};

    #[test]
    fn the_embedded_weights_are_of_this_version() {
        assert_eq!(PRIOR.header, HEADER);
    }

    #[test]
    fn a_fork_and_an_escape_rank_first_and_a_blunder_below_both() {
        for (fen, likely, unlikely) in [
            ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "d5c7", "d5b6"),
            ("6k1/pp3ppp/8/3p4/2r5/1P6/P4PPP/R5K1 b", "c4", "c4a4"),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let scene = Scene::new(&position, [None; 2]);
            let score = |&mv: &Move| {
                let piece = position.mover(mv);
                PRIOR.of_cues(piece.kind(), scene.cues_from(piece, mv.from())(mv.to()))
            };
            let mut moves = position.legal_moves();
            moves.retain(|mv| mv.is_quiet());
            moves.sort_by_key(|mv| -score(mv));
            let order: Vec<_> =
                moves.iter().map(|mv| format!("{}{}", mv.from(), mv.to())).collect();
            assert!(order[0].starts_with(likely), "{order:?}");
            assert!(order[6..].iter().any(|mv| mv == unlikely), "{order:?}");
        }
    }
}
