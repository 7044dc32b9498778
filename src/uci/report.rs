//! A search's results as text: strict UCI for a program, aligned SAN for a person.

use std::fmt::Write;

use crate::chess::{CastlingStyle, Game, Move, Position};
use crate::eval::wdl;
use crate::score::{self, Score};
use crate::search::{Analysis, PvLine};

pub const TABLE_HEADING: &str = "depth    score      time      nodes      speed  line";
/// As many moves as fit on a line of a terminal.
const PLIES_FOR_PEOPLE: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub castling: CastlingStyle,
    pub shows_wdl: bool,
}

impl Style {
    /// One `info` line for each variation.
    pub fn info(self, game: &Game, analysis: &Analysis, hashfull: usize) -> String {
        let work = work(analysis, hashfull);
        let info = |(line, rank): (&PvLine, usize)| {
            let score = self.score(line.score, game.position());
            let moves: Vec<String> =
                playable(game, line).iter().map(|mv| mv.to_uci(self.castling)).collect();
            let (depth, longest) = (line.depth, line.selective_depth);
            format!(
                "info depth {depth} seldepth {longest} multipv {rank} {score} {work} pv {}",
                moves.join(" ")
            )
        };
        analysis.lines.iter().zip(1..).map(info).collect::<Vec<_>>().join("\n")
    }

    pub fn info_without_moves(self, position: &Position) -> String {
        let score = if position.in_check() { score::mated_at(0) } else { score::DRAW };
        format!("info depth 0 {}", self.score(score, position))
    }

    fn score(self, score: Score, position: &Position) -> String {
        let mut text = match score::moves_to_mate(score) {
            Some(moves) => format!("score mate {moves}"),
            None => format!("score cp {}", wdl::to_centipawns(score, position)),
        };
        if self.shows_wdl {
            let [wins, draws, losses] = wdl::chances(score, position);
            let _ = write!(text, " wdl {wins} {draws} {losses}");
        }
        text
    }

    pub fn best_move(self, game: &Game, analysis: &Analysis) -> String {
        let moves = analysis.lines.first().map(|line| playable(game, line)).unwrap_or_default();
        match moves.iter().take(2).map(|mv| mv.to_uci(self.castling)).collect::<Vec<_>>().as_slice()
        {
            [] => "bestmove 0000".to_owned(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        }
    }
}

/// The fields of an `info` line that count the work done.
pub fn work(analysis: &Analysis, hashfull: usize) -> String {
    let hashfull = analysis.repeatable_hashfull.unwrap_or(hashfull);
    format!(
        "nodes {} nps {} hashfull {hashfull} tbhits {} time {}",
        analysis.nodes,
        analysis.nodes_per_second(),
        analysis.tablebase_hits,
        analysis.elapsed.as_millis(),
    )
}

/// The line up to the end of the game, which clients check against the whole history.
fn playable<'a>(game: &Game, line: &'a PvLine) -> &'a [Move] {
    let mut game = game.clone();
    let ends_game = |&mv: &Move| {
        game.play(mv);
        game.outcome().is_some()
    };
    line.moves.iter().position(ends_game).map_or(&line.moves, |last| &line.moves[..=last])
}

/// One row under `TABLE_HEADING` for each variation.
pub fn table_rows(game: &Game, analysis: &Analysis) -> String {
    let row = |line: &PvLine| {
        let moves = playable(game, line);
        format!(
            "{:>5} {:>8} {:>7.2} s {:>10} {:>8}/s  {}",
            line.depth,
            wdl::in_pawns(line.score, game.position()),
            analysis.elapsed.as_secs_f64(),
            abbreviated(analysis.nodes),
            abbreviated(analysis.nodes_per_second()),
            game.position().line_to_san(&moves[..moves.len().min(PLIES_FOR_PEOPLE)]),
        )
    };
    analysis.lines.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn abbreviated(count: u64) -> String {
    let unit =
        [(1e9, 'G'), (1e6, 'M'), (1e3, 'k')].into_iter().find(|&(size, _)| count as f64 >= size);
    unit.map_or(count.to_string(), |(size, letter)| format!("{:.1}{letter}", count as f64 / size))
}
