//! The rules of chess and Chess960. Nothing here knows about searching or evaluating.

pub mod attacks;
mod bitboard;
mod castling;
mod fen;
mod game;
mod legality;
mod movegen;
mod moves;
mod notation;
mod perft;
mod piece;
mod play;
mod position;
mod repetition;
mod see;
mod setup;
mod shuffles;
mod square;
mod start;
pub mod zobrist;

pub use bitboard::Bitboard;
pub use fen::FenError;
pub use game::{Game, Outcome};
pub use movegen::{MAX_MOVES, MoveList};
pub use moves::{Move, MoveKind};
pub use notation::CastlingStyle;
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use play::{Changes, Placement};
pub use position::{FIFTY_MOVE_PLIES, Position};
pub use repetition::Trail;
pub use see::exchange_value;
pub use setup::{Setup, SetupError};
pub use square::Square;
