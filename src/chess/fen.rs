//! Reading and writing FEN, X-FEN and Shredder-FEN.

use super::{Bitboard, Color, Piece, PieceKind, Position, Setup, SetupError, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("a FEN has 2 to 6 fields, not {0}")]
    FieldCount(usize),
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    #[error("{0:?} is not a piece")]
    Piece(char),
    #[error("the side to move is not w or b")]
    SideToMove,
    #[error("{0:?} is not a castling right")]
    Castling(char),
    #[error("the en passant field is not a square or -")]
    EnPassant,
    #[error("a move counter is not a whole number from 0")]
    Counter,
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl Position {
    /// Fields after the side to move may be left out.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        if !(2..=6).contains(&fields.len()) {
            return Err(FenError::FieldCount(fields.len()));
        }
        let given = |index: usize| fields.get(index).copied().filter(|&field| field != "-");
        let board = read_board(fields[0])?;
        let setup = Setup {
            board,
            side_to_move: match fields[1] {
                "w" | "W" => Color::White,
                "b" | "B" => Color::Black,
                _ => return Err(FenError::SideToMove),
            },
            castling_rooks: read_castling(&board, given(2).unwrap_or(""))?,
            en_passant: given(3)
                .map(|at| Square::parse(at).ok_or(FenError::EnPassant))
                .transpose()?,
            halfmove_clock: given(4).map_or(Ok(0), read_counter)?,
            fullmove_number: given(5).map_or(Ok(1), read_counter)?,
        };
        Ok(setup.validate()?)
    }

    /// X-FEN: castling rights are `KQkq` unless only a file letter can name the rook.
    pub fn to_fen(&self) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.write_rank(rank)).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            if self.side_to_move == Color::White { 'w' } else { 'b' },
            self.write_castling(),
            self.en_passant.map_or("-".to_owned(), |target| target.to_string()),
            self.halfmove_clock,
            self.fullmove_number,
        )
    }

    fn write_rank(&self, rank: u8) -> String {
        let letter = |file| self.piece_on(Square::new(file, rank)).map_or('1', Piece::letter);
        let spelt_out: String = (0..8).map(letter).collect();
        (2..=8).rev().fold(spelt_out, |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    }

    fn write_castling(&self) -> String {
        let mut text = String::new();
        for color in Color::ALL {
            let king = self.king(color);
            let rooks = self.pieces(color, PieceKind::Rook) & Bitboard::rank(king.rank());
            let rights: Vec<Square> = (self.castling_rooks & rooks).into_iter().collect();
            for &rook in rights.iter().rev() {
                let letter = if rook > king && rooks.into_iter().last() == Some(rook) {
                    'k'
                } else if rook < king && rooks.lowest() == rook {
                    'q'
                } else {
                    rook.file_letter()
                };
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
        if text.is_empty() { "-".to_owned() } else { text }
    }
}

type Board = [Option<Piece>; Square::COUNT];

fn read_board(text: &str) -> Result<Board, FenError> {
    let ranks: Vec<&str> = text.split('/').collect();
    if ranks.len() != 8 {
        return Err(FenError::RankCount(ranks.len()));
    }
    let mut board = [None; Square::COUNT];
    for ((row, text), number) in board.chunks_mut(8).zip(ranks.iter().rev()).zip(1..) {
        let mut file = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                file += gap as usize;
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
                *row.get_mut(file).ok_or(FenError::RankLength(number))? = Some(piece);
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(number));
        }
    }
    Ok(board)
}

/// The squares that the letters name. `K` and `Q` mean the outermost rook on that side of the king.
fn read_castling(board: &Board, text: &str) -> Result<Bitboard, FenError> {
    let mut rooks = Bitboard::EMPTY;
    for letter in text.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = |file| Square::new(file, color.relative_rank(0));
        let holds = |file, kind| board[home(file).index()] == Some(Piece::new(color, kind));
        let before_king = |&file: &u8| !holds(file, PieceKind::King);
        let is_rook = |&file: &u8| holds(file, PieceKind::Rook);
        let file = match letter.to_ascii_lowercase() {
            'k' => (0..8).rev().take_while(before_king).find(is_rook),
            'q' => (0..8).take_while(before_king).find(is_rook),
            file @ 'a'..='h' => Some(file as u8 - b'a'),
            _ => return Err(FenError::Castling(letter)),
        };
        rooks |= file.map_or(Bitboard::EMPTY, |file| home(file).bitboard());
    }
    Ok(rooks)
}

fn read_counter(text: &str) -> Result<u16, FenError> {
    let count: u64 = text.parse().map_err(|_| FenError::Counter)?;
    Ok(u16::try_from(count).unwrap_or(u16::MAX))
}
