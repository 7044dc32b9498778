//! Saved lines as bytes, as `docs/hash-files.md` describes them.

use std::collections::VecDeque;

use super::saved_lines::{MAX_SEARCHES, SavedLines, SavedSearch};
use crate::chess::Move;
use crate::score::{self, MAX_PLY};
use crate::search::PvLine;

impl SavedLines {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for SavedSearch { fingerprint, lines, .. } in &self.0 {
            bytes.extend(fingerprint.to_le_bytes());
            bytes.push(lines.len() as u8);
            for line in lines {
                bytes.extend((line.score as i16).to_le_bytes());
                bytes.extend([
                    line.depth as u8,
                    line.selective_depth as u8,
                    line.moves.len() as u8,
                ]);
                bytes.extend(line.moves.iter().flat_map(|mv| mv.bits().to_le_bytes()));
            }
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut searches = VecDeque::new();
        while !bytes.is_empty() && searches.len() < MAX_SEARCHES {
            let (fingerprint, [count]) = (u64::from_le_bytes(take(&mut bytes)?), take(&mut bytes)?);
            let lines = (0..count.max(1)).map(|_| take_line(&mut bytes)).collect::<Option<_>>()?;
            searches.push_back(SavedSearch { fingerprint, lines, is_from_file: true });
        }
        Some(Self(searches))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_line(bytes: &mut &[u8]) -> Option<PvLine> {
    let score = i16::from_le_bytes(take(bytes)?).into();
    let [depth, selective_depth, length] = take(bytes)?;
    let moves = (0..length).map(|_| Move::from_bits(u16::from_le_bytes(take(bytes)?)));
    let moves = moves.collect::<Option<_>>().filter(|_| length > 0)?;
    let line =
        PvLine { score, depth: depth.into(), selective_depth: selective_depth.into(), moves };
    (score.abs() < score::MATE && (1..MAX_PLY).contains(&depth.into())).then_some(line)
}
