//! The policy's weights and their file. A logit is a sum of weights: one for the node, one for each
//! of the move's features, and one times each of its history scores.

use super::features::{MOVE_FEATURES, MoveFeatures};
use crate::chess::PieceKind;
use crate::score::Score;

/// A logit of 1.0: a move that scores this much more has e times the odds.
pub const LOGIT: i32 = 1024;
/// A move's scores in the history tables, and whether it is the countermove. New ones go last.
pub const HISTORY_SCORES: usize = 6;
/// A history score of this size adds its whole weight.
pub const HISTORY_UNIT: i32 = 1 << 13;
pub const NODE_BUCKETS: usize = DEPTH_BUCKETS * EVAL_BUCKETS;
const DEPTH_BUCKETS: usize = 7;
const EVAL_BUCKETS: usize = 32;
const KINDS: usize = PieceKind::ALL.len();

const HEADER: [u8; 16] = *b"RookeryPrior\0\0\0\x01";

pub type HistoryScores = [i32; HISTORY_SCORES];

/// Buckets a node by its depth, and by its eval over alpha or else that it is in check.
#[inline(always)]
pub fn node_bucket(depth: i32, eval_over_alpha: Option<Score>) -> usize {
    let eval =
        eval_over_alpha.map_or(0, |over| ((over >> 4) + 17).clamp(1, EVAL_BUCKETS as i32 - 1));
    (depth.clamp(1, DEPTH_BUCKETS as i32) - 1) as usize * EVAL_BUCKETS + eval as usize
}

/// In the order of the file.
#[derive(Clone, PartialEq, Eq)]
pub struct Policy {
    pub history: [i16; HISTORY_SCORES],
    /// By kind of piece, feature, and the feature's value.
    pub features: [[[i16; 256]; MOVE_FEATURES]; KINDS],
    pub nodes: [i16; NODE_BUCKETS],
}

pub static POLICY: Policy = Policy::from_bytes(include_bytes!("weights.bin"));

impl Policy {
    /// History scores that the file does not know get a weight of zero. So the engine still builds
    /// with a new history table, and the trainer can then fit its weight.
    const fn from_bytes(bytes: &[u8]) -> Self {
        /// Fills `weights` from the front of `bytes`, and returns the rest.
        const fn read<'a>(weights: &mut [i16], mut bytes: &'a [u8]) -> &'a [u8] {
            let mut index = 0;
            while index < weights.len()
                && let [low, high, rest @ ..] = bytes
            {
                weights[index] = i16::from_le_bytes([*low, *high]);
                (index, bytes) = (index + 1, rest);
            }
            bytes
        }
        let mut policy = Self { history: [0; _], features: [[[0; _]; _]; _], nodes: [0; _] };
        let Some((&header, body)) = bytes.split_first_chunk() else { panic!("it has no header") };
        assert!(u128::from_le_bytes(header) == u128::from_le_bytes(HEADER), "it is not a policy");
        let (history, tables) =
            body.split_at(body.len() - size_of_val(&policy.features) - size_of_val(&policy.nodes));
        read(&mut policy.history, history);
        let nodes = read(policy.features.as_flattened_mut().as_flattened_mut(), tables);
        read(&mut policy.nodes, nodes);
        policy
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights =
            [&self.history, self.features.as_flattened().as_flattened(), &self.nodes].concat();
        HEADER.into_iter().chain(weights.into_iter().flat_map(i16::to_le_bytes)).collect()
    }

    #[inline(always)]
    pub fn of_node(&self, bucket: usize) -> i32 {
        self.nodes[bucket].into()
    }

    #[inline(always)]
    pub fn of_features(&self, kind: PieceKind, features: MoveFeatures) -> i32 {
        let tables = self.features[kind.index()].iter().zip(features);
        tables.map(|(table, value)| i32::from(table[usize::from(value)])).sum()
    }

    #[inline(always)]
    pub fn of_history(&self, scores: HistoryScores) -> i32 {
        let pairs = scores.into_iter().zip(self.history);
        pairs.map(|(score, weight)| score * i32::from(weight)).sum::<i32>() >> HISTORY_UNIT.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Move, Position};
    use crate::eval::nnue::Portable;
    use crate::search::policy::PolicyContext;

    #[test]
    fn a_file_that_lacks_the_last_history_weight_loads_with_zero_for_it() {
        let mut bytes = POLICY.to_bytes();
        assert!(Policy::from_bytes(&bytes) == POLICY && POLICY.history[HISTORY_SCORES - 1] != 0);
        let last = HEADER.len() + 2 * (HISTORY_SCORES - 1);
        bytes.drain(last..last + 2);
        let mut expected = POLICY.clone();
        expected.history[HISTORY_SCORES - 1] = 0;
        assert!(Policy::from_bytes(&bytes) == expected);
    }

    /// The weights are fitted to exactly these features.
    #[test]
    fn the_features_are_those_that_the_weights_know() {
        let (rng, mut digest) = (&mut fastrand::Rng::with_seed(1), crc32fast::Hasher::new());
        let (mut position, mut recent) = (Position::start(), [None; 2]);
        for _ in 0..3000 {
            let (context, mut moves) =
                (PolicyContext::new(&position, recent), position.legal_moves());
            moves.sort_by_key(|mv| mv.bits());
            for &mv in moves.iter().filter(|mv| mv.is_quiet()) {
                digest.update(&context.features_from(Portable, position.mover(mv), mv.from())(
                    mv.to(),
                ));
            }
            (position, recent) = match moves.get(rng.u32(..moves.len().max(1) as u32) as usize) {
                Some(&mv) if position.fullmove_number() < 80 => {
                    (position.play(mv), [Some(mv), recent[0]])
                }
                _ => (Position::start(), [None; 2]),
            };
        }
        assert_eq!(digest.finalize(), 3_550_660_368);
    }

    #[test]
    fn a_fork_and_an_escape_rank_first_and_a_blunder_below_both() {
        for (fen, likely, unlikely) in [
            ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "d5c7", "d5b6"),
            ("6k1/pp3ppp/8/3p4/2r5/1P6/P4PPP/R5K1 b", "c4", "c4a4"),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let context = PolicyContext::new(&position, [None; 2]);
            let score = |&mv: &Move| {
                let piece = position.mover(mv);
                POLICY.of_features(
                    piece.kind(),
                    context.features_from(Portable, piece, mv.from())(mv.to()),
                )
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
