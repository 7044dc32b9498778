//! One game, with the nodes from inside its searches.

use anyhow::{Context, Result, bail, ensure};
use rookery::internals::chess::{Color, Move, Position};
use rookery::internals::score::Bound;

use super::board::PackedBoard;

/// Larger scores say little about the position, or are mates.
const SCORE_LIMIT: i32 = 2000;
const NO_SCORE: i16 = i16::MIN;
/// The depth of an inner node whose score no search gave, such as a tablebase label.
pub const LABEL_DEPTH: u8 = u8::MAX;
/// In the order of their codes in a file.
const BOUNDS: [Bound; 3] = [Bound::Exact, Bound::Lower, Bound::Upper];

/// Whether a static evaluation could be expected to give this search score.
pub fn is_learnable(position: &Position, best_move: Option<Move>, score: i32) -> bool {
    score.abs() <= SCORE_LIMIT && !position.in_check() && best_move.is_none_or(|mv| mv.is_quiet())
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub struct GameRecord {
    pub start: Position,
    pub moves: Vec<ScoredMove>,
    pub result: GameResult,
    pub inner_nodes: Vec<InnerNode>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct ScoredMove {
    code: u16,
    /// For the mover. Book moves, opponents' moves and those of quick games have none.
    score: Option<i16>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum GameResult {
    BlackWins,
    Draw,
    WhiteWins,
}

/// A position that a search stored in its table.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct InnerNode {
    pub board: PackedBoard,
    /// For the side to move.
    pub score: i16,
    pub bound: Bound,
    pub depth: u8,
    /// The index of the move whose search met the node.
    pub turn: u16,
}

/// A position of a game, with what was played in it.
pub struct Turn {
    pub position: Position,
    pub played: Move,
    pub score: Option<i16>,
}

impl Turn {
    pub fn learnable_score(&self) -> Option<i16> {
        self.score.filter(|&score| is_learnable(&self.position, Some(self.played), score.into()))
    }

    /// Turns White's expected result into the mover's, or the mover's into White's.
    pub fn for_mover(&self, expectation: f32) -> f32 {
        if self.position.side_to_move() == Color::White { expectation } else { 1.0 - expectation }
    }
}

impl GameResult {
    pub fn win_for(winner: Color) -> Self {
        if winner == Color::White { Self::WhiteWins } else { Self::BlackWins }
    }

    pub fn for_white(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

impl ScoredMove {
    pub fn new(mv: Move, score: Option<i32>) -> Self {
        let limit = i32::from(i16::MAX);
        Self { code: move_code(mv), score: score.map(|score| score.clamp(-limit, limit) as i16) }
    }

    pub fn has_score(&self) -> bool {
        self.score.is_some()
    }
}

/// The files have their own move code, so that the engine's may change.
fn move_code(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |kind| kind as usize);
    (mv.from().index() | mv.to().index() << 6 | promotion << 12) as u16
}

impl GameRecord {
    pub fn without_moves(start: Position) -> Self {
        Self { start, moves: Vec::new(), result: GameResult::Draw, inner_nodes: Vec::new() }
    }

    /// Replays the game.
    pub fn turns(&self) -> Result<Vec<Turn>> {
        let mut position = self.start.clone();
        let turns = self.moves.iter().map(|&ScoredMove { code, score }| {
            let played = position.legal_moves().into_iter().find(|&mv| move_code(mv) == code);
            let played = played.context("a stored move is illegal")?;
            let after = position.play(played);
            Ok(Turn { position: std::mem::replace(&mut position, after), played, score })
        });
        turns.collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.to_fen();
        let mut bytes = vec![self.result as u8, fen.len() as u8];
        bytes.extend(fen.as_bytes());
        bytes.extend((self.moves.len() as u32).to_le_bytes());
        for scored in &self.moves {
            bytes.extend(scored.code.to_le_bytes());
            bytes.extend(scored.score.unwrap_or(NO_SCORE).to_le_bytes());
        }
        for node in &self.inner_nodes {
            bytes.extend(bytemuck::bytes_of(&node.board));
            bytes.extend(node.score.to_le_bytes());
            let bound_code = BOUNDS.iter().take_while(|&&bound| bound != node.bound).count();
            bytes.extend([bound_code as u8, node.depth]);
            bytes.extend(node.turn.to_le_bytes());
            bytes.extend([0, 0]);
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const CUT_SHORT: &str = "a game is cut short";
        let (&[result, fen_length], bytes) = bytes.split_first_chunk().context(CUT_SHORT)?;
        let (fen, bytes) = bytes.split_at_checked(fen_length.into()).context(CUT_SHORT)?;
        let (&move_count, bytes) = bytes.split_first_chunk().context(CUT_SHORT)?;
        let move_bytes = 4 * u32::from_le_bytes(move_count) as usize;
        let (moves, bytes) = bytes.split_at_checked(move_bytes).context(CUT_SHORT)?;
        let (inner_nodes, []) = bytes.as_chunks() else { bail!(CUT_SHORT) };

        let results = [GameResult::BlackWins, GameResult::Draw, GameResult::WhiteWins];
        let moves = moves.as_chunks().0.iter().map(|&[a, b, c, d]| ScoredMove {
            code: u16::from_le_bytes([a, b]),
            score: Some(i16::from_le_bytes([c, d])).filter(|&score| score != NO_SCORE),
        });
        Ok(Self {
            start: Position::from_fen(str::from_utf8(fen)?)?,
            moves: moves.collect(),
            result: *results.get(usize::from(result)).context("a game has an unknown result")?,
            inner_nodes: inner_nodes.iter().map(InnerNode::from_bytes).collect::<Result<_>>()?,
        })
    }
}

impl InnerNode {
    fn from_bytes(bytes: &[u8; 32]) -> Result<Self> {
        let &[board @ .., score_low, score_high, bound, depth, turn_low, turn_high, _, _] = bytes;
        let board: PackedBoard = bytemuck::cast(board);
        ensure!(board.is_valid(), "a stored board is impossible");
        Ok(Self {
            board,
            score: i16::from_le_bytes([score_low, score_high]),
            bound: *BOUNDS.get(usize::from(bound)).context("a stored bound is unknown")?,
            depth,
            turn: u16::from_le_bytes([turn_low, turn_high]),
        })
    }
}
