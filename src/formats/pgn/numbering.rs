//! Checks move numbers against the turn, which shows a missing move or a misplaced variation.
//! People number from wherever their diagram starts, so only the side counts, not the value.

use super::tokens::{Kind, Token};
use super::words::MoveNumber;
use crate::chess::{Color, Position};

#[derive(Default)]
pub struct Numbering {
    /// The number of the next move, and its text.
    pending: Option<(MoveNumber, String)>,
    /// The number of the last move, if the moves so far had any.
    current: Option<u32>,
    must_start_at_one: bool,
    /// One slip puts every later number out, and is reported once.
    has_slipped: bool,
}

impl Numbering {
    pub fn new(must_start_at_one: bool) -> Self {
        Self { must_start_at_one, ..Self::default() }
    }

    /// For an alternative to the last move.
    pub fn for_variation(&self) -> Self {
        Self { current: self.current, has_slipped: self.has_slipped, ..Self::default() }
    }

    /// A number without a dot may be a time or a year, unless it fits and a move follows.
    pub fn accepts(&self, number: MoveNumber, next: Option<&Token>) -> bool {
        let fits = number.value.zip(self.current).is_none_or(|(new, old)| new.abs_diff(old) <= 1);
        let leads_to_move = next.is_some_and(|next| match next.kind {
            Kind::Number(dots) => dots.value.is_none(),
            _ => matches!(next.kind, Kind::Move),
        });
        number.dots > 0 || (fits && leads_to_move)
    }

    pub fn expect(&mut self, number: MoveNumber, text: &str) {
        self.pending = Some(match self.pending.take() {
            Some((earlier, earlier_text)) if number.value.is_none() => {
                let dots = earlier.dots + number.dots;
                (MoveNumber { dots, ..earlier }, earlier_text + text)
            }
            _ => (number, text.to_owned()),
        });
    }

    /// The number written before the move that is played in `position`, and whether it is wrong.
    pub fn take(&mut self, position: &Position) -> (String, bool) {
        let is_first = std::mem::take(&mut self.must_start_at_one);
        let is_whites = position.side_to_move() == Color::White;
        let Some((number, text)) = self.pending.take() else {
            self.current = self.current.map(|last| last.saturating_add(is_whites.into()));
            return (String::new(), false);
        };
        let is_wrong = if is_whites {
            number.is_blacks() || (is_first && number.value > Some(1))
        } else {
            !number.is_blacks() && self.current.is_some() && number.value > self.current
        };
        self.current = number.value.or(self.current);
        (text, is_wrong && !std::mem::replace(&mut self.has_slipped, true))
    }
}
