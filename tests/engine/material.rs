//! Positions that no game could reach: any mix of up to sixteen men a side is played.

use fastrand::Rng;
use rookery::internals::chess::{Color, Piece, PieceKind, Position, Setup};

use crate::support::{Client, position};

/// It has more moves than the 218 that a game can reach. The count is python-chess's.
const CROWD_OF_QUEENS: &str = "kbQ2Q1Q/pp2Q3/QQ4Q1/3Q4/Q4Q2/2Q4Q/4Q3/1Q4QK w - - 0 1";
const CROWD_MOVES: usize = 239;

/// Sixteen men a side on random squares. Each side has only two kinds beside its king.
fn random_armies(random: &mut Rng) -> Option<Position> {
    let mut setup = Setup::empty();
    for (color, half) in Color::ALL.into_iter().zip(setup.board.chunks_mut(32)) {
        let kinds = [(); 2].map(|()| PieceKind::ALL[random.usize(..5)]);
        half[..16].fill_with(|| Some(Piece::new(color, kinds[random.usize(..2)])));
        half[0] = Some(Piece::new(color, PieceKind::King));
        // Pawns must stay off the home rank.
        let squares = if kinds.contains(&PieceKind::Pawn) { 24 } else { 32 };
        random.shuffle(&mut half[..squares]);
        if color == Color::White {
            half.reverse();
        }
    }
    setup.validate().ok()
}

#[test]
fn odds_positions_are_played() {
    let mut client = Client::new();
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKQNR w KQkq - 0 1",
        "nnnnknnn/pppppppp/8/8/8/8/PPPPPPPP/1Q1QK1Q1 w - - 0 1",
        "4k3/pppppppp/ppppppp1/8/8/PPPPPPP1/PPPPPPPP/4K3 b - - 0 1",
    ] {
        assert_eq!(client.position(fen, "").go("depth 6").best().depth, 6);
        assert_eq!(client.fen(), fen);
    }
}

#[test]
fn every_move_of_fifteen_queens_is_counted_and_searched() {
    let at = position(CROWD_OF_QUEENS);
    assert_eq!((at.legal_moves().len(), at.count_legal_moves()), (CROWD_MOVES, CROWD_MOVES));
    let mut client = Client::with(&[("MultiPV", "256")]);
    let mut first_moves: Vec<String> = (client.position(CROWD_OF_QUEENS, "").go("depth 2").lines)
        .into_iter()
        .map(|line| line.moves[0].clone())
        .collect();
    first_moves.sort();
    first_moves.dedup();
    assert_eq!(first_moves.len(), CROWD_MOVES);
}

#[test]
fn random_armies_are_evaluated_and_searched() {
    let (mut client, mut random) = (Client::new(), Rng::with_seed(1));
    for at in std::iter::repeat_with(|| random_armies(&mut random)).flatten().take(60) {
        let answer = client.position(&at.to_fen(), "").go("nodes 2000");
        assert_eq!(answer.lines.is_empty(), at.count_legal_moves() == 0, "{}", at.to_fen());
        assert_eq!(client.error_of("eval"), None);
    }
}
