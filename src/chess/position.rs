//! A legal position and the questions that can be asked of it.

use super::{Bitboard, Color, Move, Piece, PieceKind, Placement, Square, attacks, zobrist};

/// The half-move clock at which a draw can be claimed.
pub const FIFTY_MOVE_PLIES: u16 = 100;

/// Always legal: it comes from a validated `Setup` or from playing a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
    board: [Option<Piece>; Square::COUNT],
    checkers: Bitboard,
    pinned: Bitboard,
    threats: Bitboard,
    pub(super) key: u64,
    pub(super) castling_rooks: Bitboard,
    pub(super) side_to_move: Color,
    pub(super) en_passant: Option<Square>,
    pub(super) halfmove_clock: u16,
    pub(super) fullmove_number: u16,
}

impl Position {
    /// An empty board, for `Setup` to fill and validate.
    pub(super) fn blank(side_to_move: Color) -> Self {
        Self {
            by_kind: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            board: [None; Square::COUNT],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            threats: Bitboard::EMPTY,
            key: if side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            castling_rooks: Bitboard::EMPTY,
            side_to_move,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// Equal for positions that count as repetitions of each other.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The rooks, of both sides, that may still castle.
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The target of an en passant capture, only if one is legal.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The pieces of the side to move that shield its king from a slider.
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The squares that the opponent attacks, seeing through the king of the side to move.
    pub fn threats(&self) -> Bitboard {
        self.threats
    }

    /// Where the king of the side to move can go, castling aside.
    #[inline(always)]
    pub fn flight_squares(&self) -> Bitboard {
        attacks::king(self.king(self.side_to_move)) & !self.ours() & !self.threats
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Every piece on the board, from a1 to h8.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let placement = |square| Some(Placement { piece: self.piece_on(square)?, square });
        self.occupied().into_iter().filter_map(placement)
    }

    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    pub fn ours(&self) -> Bitboard {
        self.by_color(self.side_to_move)
    }

    pub fn theirs(&self) -> Bitboard {
        self.by_color(!self.side_to_move)
    }

    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceKind::King).lowest()
    }

    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    pub fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// The knights, bishops, rooks and queens of one side.
    pub fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.by_color(color) & !(self.by_kind(PieceKind::Pawn) | self.by_kind(PieceKind::King))
    }

    /// The piece that a legal move moves.
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move captures.
    pub fn victim(&self, mv: Move) -> Option<PieceKind> {
        mv.is_capture().then(|| self.piece_on(mv.to()).map_or(PieceKind::Pawn, Piece::kind))
    }

    /// The pieces of both sides that would attack `square` if only `occupied` blocked the way.
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns_of = |color: Color| attacks::pawn(!color, square) & self.by_color(color);
        (pawns_of(Color::White) | pawns_of(Color::Black)) & self.by_kind(PieceKind::Pawn)
            | attacks::knight(square) & self.by_kind(PieceKind::Knight)
            | self.sliding_attackers(square, occupied)
            | attacks::king(square) & self.by_kind(PieceKind::King)
    }

    /// The sliders of both sides that would attack `square` on an empty board.
    #[inline(always)]
    pub fn sliders_in_line_with(&self, square: Square) -> Bitboard {
        attacks::diagonals(square) & self.diagonal_sliders()
            | attacks::rank_and_file(square) & self.straight_sliders()
    }

    /// The sliders of both sides that would attack `square` if only `occupied` blocked the way.
    #[inline(always)]
    pub fn sliding_attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// Whether the moved piece itself attacks the enemy king. Discovered checks are not seen.
    pub fn checks_directly(&self, mv: Move) -> bool {
        attacks::of(self.mover(mv), mv.to(), self.occupied())
            .contains(self.king(!self.side_to_move))
    }

    /// Whether no series of moves can mate: a lone knight, or only bishops on one colour.
    pub fn has_insufficient_material(&self) -> bool {
        if (self.by_kind(PieceKind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(PieceKind::Knight), self.by_kind(PieceKind::Bishop));
        let on_light = bishops & Bitboard::LIGHT_SQUARES;
        !(knights | bishops).has_several()
            || knights.is_empty() && (on_light.is_empty() || on_light == bishops)
    }

    /// Mate on the hundredth half-move is still mate.
    pub fn is_fifty_move_draw(&self) -> bool {
        self.halfmove_clock >= FIFTY_MOVE_PLIES && !self.is_checkmate()
    }

    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_legal_moves() == 0
    }

    /// The same position with no half-moves counted towards the fifty-move rule.
    pub fn with_fresh_clock(&self) -> Self {
        Self { halfmove_clock: 0, ..self.clone() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, placement: Placement) {
        self.toggle(placement);
        self.board[placement.square.index()] = Some(placement.piece);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, placement: Placement) {
        self.toggle(placement);
        self.board[placement.square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, Placement { piece, square }: Placement) {
        self.by_kind[piece.kind().index()] ^= square.bitboard();
        self.by_color[piece.color().index()] ^= square.bitboard();
        self.key ^= zobrist::piece(piece, square);
    }

    /// Recomputes the threats, checkers and pins, on which legal move generation rests.
    pub(super) fn update_threats(&mut self) {
        let (us, theirs) = (self.side_to_move, self.theirs());
        let king = self.king(us);
        let (pawns, knights) =
            (theirs & self.by_kind(PieceKind::Pawn), theirs & self.by_kind(PieceKind::Knight));
        let (diagonal, straight) =
            (theirs & self.diagonal_sliders(), theirs & self.straight_sliders());
        let blockers = self.occupied() ^ king.bitboard();

        let mut threats = attacks::pawns(!us, pawns) | attacks::king(self.king(!us));
        knights.into_iter().for_each(|from| threats |= attacks::knight(from));
        diagonal.into_iter().for_each(|from| threats |= attacks::bishop(from, blockers));
        straight.into_iter().for_each(|from| threats |= attacks::rook(from, blockers));

        let mut checkers = attacks::pawn(us, king) & pawns | attacks::knight(king) & knights;
        let mut pinned = Bitboard::EMPTY;
        for sniper in self.sliders_in_line_with(king) & theirs {
            let shields = attacks::between(king, sniper) & blockers;
            if shields.is_empty() {
                checkers |= sniper.bitboard();
            } else if !shields.has_several() {
                pinned |= shields & !theirs;
            }
        }
        (self.threats, self.checkers, self.pinned) = (threats, checkers, pinned);
    }
}
