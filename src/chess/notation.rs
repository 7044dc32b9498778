//! Moves as text: UCI's coordinates and standard algebraic notation (SAN).

use super::{Color, Move, MoveKind, PieceKind, Position, Square};

/// How UCI writes castling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingStyle {
    /// `e1g1`. Castling that standard chess does not have is still written as the king taking its
    /// rook, since its target alone could be read as an ordinary king move.
    #[default]
    Standard,
    /// `e1h1`, as in Chess960.
    KingTakesRook,
}

impl Move {
    pub fn to_uci(self, style: CastlingStyle) -> String {
        let mut text = format!("{}{}", self.from(), self.written_target(style));
        text.extend(self.promotion().map(PieceKind::letter));
        text
    }

    fn written_target(self, style: CastlingStyle) -> Square {
        let is_standard_castling = self.is(MoveKind::Castle)
            && self.from().file() == 4
            && matches!(self.to().file(), 0 | 7);
        if style == CastlingStyle::Standard && is_standard_castling {
            self.castling_targets().0
        } else {
            self.to()
        }
    }
}

impl Position {
    /// The legal move that `text` names, in either castling style and any letter case.
    pub fn parse_uci(&self, text: &str) -> Option<Move> {
        let text = text.to_ascii_lowercase();
        let (from, to) = (Square::parse(text.get(..2)?)?, Square::parse(text.get(2..4)?)?);
        let promotion = match *text.as_bytes() {
            [_, _, _, _] => None,
            [_, _, _, _, letter] => Some(PieceKind::from_letter(letter as char)?),
            _ => return None,
        };
        self.legal_moves().into_iter().find(|mv| {
            let targets = [mv.to(), mv.written_target(CastlingStyle::Standard)];
            mv.from() == from && targets.contains(&to) && mv.promotion() == promotion
        })
    }

    /// The legal move that `text` names in either notation.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        self.parse_san(text).or_else(|| self.parse_uci(text))
    }

    /// A legal move in SAN, with its check or mate sign.
    pub fn to_san(&self, mv: Move) -> String {
        let mut text = String::new();
        if mv.is(MoveKind::Castle) {
            text += if mv.is_kingside() { "O-O" } else { "O-O-O" };
        } else {
            text += &self.san_origin(mv);
            text.extend(mv.is_capture().then_some('x'));
            text += &mv.to().to_string();
            if let Some(kind) = mv.promotion() {
                text.extend(['=', kind.letter().to_ascii_uppercase()]);
            }
        }
        let after = self.play(mv);
        text.extend(after.in_check().then(|| if after.is_checkmate() { '#' } else { '+' }));
        text
    }

    /// A legal sequence of moves in SAN, with move numbers: `12... Nf6 13. e5`.
    pub fn line_to_san(&self, moves: &[Move]) -> String {
        let mut position = self.clone();
        let mut words = Vec::new();
        for &mv in moves {
            if position.side_to_move == Color::White {
                words.push(format!("{}.", position.fullmove_number));
            } else if words.is_empty() {
                words.push(format!("{}...", position.fullmove_number));
            }
            words.push(position.to_san(mv));
            position = position.play(mv);
        }
        words.join(" ")
    }

    /// The piece's letter and as much of its square as tells it from its rivals.
    fn san_origin(&self, mv: Move) -> String {
        let (from, mover) = (mv.from(), self.mover(mv));
        if mover.kind() == PieceKind::Pawn {
            return mv.is_capture().then(|| from.file_letter()).into_iter().collect();
        }
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            other.to() == mv.to() && other.from() != from && self.mover(*other) == mover
        });
        let shares_file = rivals.iter().any(|rival| rival.from().file() == from.file());
        let shares_rank = rivals.iter().any(|rival| rival.from().rank() == from.rank());
        let mut text = mover.letter().to_ascii_uppercase().to_string();
        text.extend(
            (!rivals.is_empty() && (!shares_file || shares_rank)).then(|| from.file_letter()),
        );
        text.extend(shares_file.then(|| from.rank_digit()));
        text
    }

    /// The one legal move that `text` names. Accepts `0-0`, needless origins, and missing or
    /// surplus signs.
    pub fn parse_san(&self, text: &str) -> Option<Move> {
        let is_sign = |letter| "x:-=+#!?".contains(letter);
        let bare = text.trim_end_matches("e.p.").replace(is_sign, "");
        let mut moves = self.legal_moves();
        if let castling @ ("OO" | "OOO") = bare.replace(['0', 'o'], "O").as_str() {
            moves.retain(|mv| mv.is(MoveKind::Castle) && mv.is_kingside() == (castling == "OO"));
            return moves.first().copied();
        }
        let (rest, promotion) = match bare.strip_suffix(|last: char| last.is_ascii_alphabetic()) {
            Some(rest) => (rest, Some(PieceKind::from_letter(bare.chars().last()?)?)),
            None => (bare.as_str(), None),
        };
        let (rest, kind) = match rest.strip_prefix(|first: char| first.is_ascii_uppercase()) {
            Some(after) => (after, PieceKind::from_letter(rest.chars().next()?)?),
            None => (rest, PieceKind::Pawn),
        };
        let (origin, to) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
        let to = Square::parse(to)?;
        moves.retain(|&mut mv| {
            !mv.is(MoveKind::Castle)
                && (self.mover(mv).kind(), mv.to(), mv.promotion()) == (kind, to, promotion)
                && mv.from().to_string().contains(origin)
                && !(kind == PieceKind::Pawn && mv.is_capture() && origin.is_empty())
        });
        (moves.len() == 1).then(|| moves[0])
    }
}
