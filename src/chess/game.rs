//! A position together with the history that the draw rules need.

use super::{Color, KeyHistory, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Checkmate { winner: Color },
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    /// The keys of the earlier positions since the last capture or pawn move, oldest first.
    earlier_keys: Vec<u64>,
}

impl Game {
    pub fn new(position: Position) -> Self {
        Self { position, earlier_keys: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn key_history(&self) -> KeyHistory {
        KeyHistory::new(&self.earlier_keys)
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.earlier_keys.push(self.position.key());
        self.position = self.position.play(mv);
        if self.position.halfmove_clock() == 0 {
            self.earlier_keys.clear();
        }
    }

    /// Passes the turn. The side to move must not be in check. No repetition spans a null move.
    pub fn play_null(&mut self) {
        *self = Self::new(self.position.play_null());
    }

    /// Whether any position has come twice since the last capture or pawn move.
    pub fn has_repeated(&self) -> bool {
        self.key_history().fingerprint_of_repeats(&self.position) != 0
    }

    /// How the game ends here, counting draws that a player could claim.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if position.is_checkmate() {
            Some(Outcome::Checkmate { winner: !position.side_to_move() })
        } else if position.count_legal_moves() == 0 {
            Some(Outcome::Stalemate)
        } else if position.is_fifty_move_draw() {
            Some(Outcome::FiftyMoves)
        } else if self.earlier_keys.iter().filter(|&&key| key == position.key()).count() >= 2 {
            Some(Outcome::Repetition)
        } else {
            position.has_insufficient_material().then_some(Outcome::InsufficientMaterial)
        }
    }
}
