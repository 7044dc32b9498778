//! Pictures of the board, for `d` and `eval`.

use crate::chess::{Color, Piece, Position, Setup, Square};
use crate::eval::{Evaluation, wdl};

/// Draws the board with White at the bottom. Each square is `LINES` lines of `width` characters.
fn grid<const LINES: usize>(width: usize, content: impl Fn(Square) -> [String; LINES]) -> String {
    let border = format!("  +{}\n", format!("{}+", "-".repeat(width)).repeat(8));
    let mut text = border.clone();
    for rank in (0..8).rev() {
        let squares: Vec<_> = (0..8).map(|file| content(Square::new(file, rank))).collect();
        for line in 0..LINES {
            text.push(if line == 0 { Square::new(0, rank).rank_digit() } else { ' ' });
            text += " |";
            text.extend(squares.iter().map(|square| format!("{:^width$}|", square[line])));
            text.push('\n');
        }
        text += &border;
    }
    let files: String = ('a'..='h').map(|file| format!("{file:^width$} ")).collect();
    format!("{text}   {}\n", files.trim_end())
}

fn letter(position: &Position, square: Square) -> String {
    position.piece_on(square).map_or(' ', Piece::letter).to_string()
}

pub fn describe(position: &Position) -> String {
    let checkers: String = position.checkers().into_iter().map(|at| format!(" {at}")).collect();
    let board = grid(3, |square| [letter(position, square)]);
    format!(
        "{board}\nFen: {}\nKey: {:016X}\nCheckers:{checkers}",
        position.to_fen(),
        position.key()
    )
}

/// Shows each piece's worth: how much the evaluation changes when it is taken off.
pub fn explain(position: &Position, evaluation: &Evaluation) -> String {
    let for_white = |position: &Position| {
        evaluation.evaluate(position) * if position.side_to_move() == Color::White { 1 } else { -1 }
    };
    let total = for_white(position);
    let in_pawns =
        |eval| format!("{:+.2}", f64::from(wdl::eval_to_centipawns(eval, position)) / 100.0);
    let worth = |square: Square| {
        let mut without = Setup::from(position);
        without.board[square.index()].take()?;
        // A piece that shields the waiting king can only be taken off with that side to move.
        let turned = Setup { side_to_move: !without.side_to_move, ..without.clone() };
        let rest = without.validate().or_else(|_| turned.validate()).ok()?;
        Some(in_pawns(total - for_white(&rest)))
    };
    let board = grid(7, |square| [letter(position, square), worth(square).unwrap_or_default()]);
    let total = in_pawns(total);
    format!("{board}\nEvaluator: {evaluation}\nFinal evaluation: {total} (white side)")
}
