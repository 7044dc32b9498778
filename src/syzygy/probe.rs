//! Looking up one position.

use std::sync::Arc;

use shakmaty::{ByColor, ByRole, CastlingMode, Chess, FromSetup};
use shakmaty_syzygy::{Dtz, MaybeRounded, SyzygyError};

use super::Tablebases;
use crate::chess::{Color, PieceKind, Position};

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

/// The tables, and the options for their use.
#[derive(Clone)]
pub struct Probing {
    pub tablebases: Option<Arc<Tablebases>>,
    pub piece_limit: usize,
    /// Positions with the most pieces are probed only with this much depth left.
    pub min_depth: i32,
    pub uses_fifty_move_rule: bool,
}

impl Default for Probing {
    fn default() -> Self {
        Self { tablebases: None, piece_limit: 7, min_depth: 1, uses_fifty_move_rule: true }
    }
}

impl Probing {
    /// The most pieces that a probed position may have; zero without tables.
    pub fn max_pieces(&self) -> usize {
        self.tablebases.as_ref().map_or(0, |tables| tables.max_pieces().min(self.piece_limit))
    }

    /// The result if the fifty-move count starts here.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        use shakmaty_syzygy::Wdl as Stored;
        Some(
            match self
                .ask(position, |tables, position| tables.tables.probe_wdl_after_zeroing(position))?
            {
                Stored::Win => Wdl::Win,
                Stored::Loss => Wdl::Loss,
                Stored::CursedWin if !self.uses_fifty_move_rule => Wdl::Win,
                Stored::BlessedLoss if !self.uses_fifty_move_rule => Wdl::Loss,
                Stored::CursedWin | Stored::Draw | Stored::BlessedLoss => Wdl::Draw,
            },
        )
    }

    /// The plies to the next capture, pawn move or mate: positive in a win and zero in a draw.
    pub(super) fn dtz(&self, position: &Position) -> Option<MaybeRounded<Dtz>> {
        self.ask(position, |tables, position| tables.tables.probe_dtz(position))
    }

    fn ask<T>(
        &self,
        position: &Position,
        question: impl Fn(&Tablebases, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let tables = self.tablebases.as_ref()?;
        if position.castling_rooks().any() || position.occupied().len() > self.max_pieces() {
            return None;
        }
        question(tables, &convert(position)?).inspect_err(|error| tables.note(error)).ok()
    }
}

fn convert(position: &Position) -> Option<Chess> {
    let [pawn, knight, bishop, rook, queen, king] =
        PieceKind::ALL.map(|kind| shakmaty::Bitboard(position.by_kind(kind).0));
    let [white, black] = Color::ALL.map(|color| shakmaty::Bitboard(position.by_color(color).0));
    let by_role = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = shakmaty::Setup {
        board: shakmaty::Board::try_from_bitboards(by_role, ByColor { white, black }).ok()?,
        turn: shakmaty::Color::from_white(position.side_to_move() == Color::White),
        ep_square: position.en_passant().map(|target| shakmaty::Square::new(target.index() as u32)),
        ..shakmaty::Setup::empty()
    };
    let checked = Chess::from_setup(setup, CastlingMode::Standard);
    checked.map_or_else(|error| error.ignore_impossible_check().ok(), Some)
}
