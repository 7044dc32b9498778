//! Games from PGN, with the scores that fastchess and OpenBench put in its comments.

use std::io::{BufReader, Read};

use rookery::internals::chess::{Color, Game, Outcome, Position};
use rookery::internals::eval::wdl;
use rookery::internals::formats::Fault;
use rookery::internals::formats::pgn::{self, Pgn};
use rookery::internals::score::{MATE, Score};

use super::record::{GameRecord, GameResult, ScoredMove};

/// Endings that say nothing about the position on the board.
const FORFEITS: [&str; 6] = [
    "abandoned",
    "illegal move",
    "rules infraction",
    "stalled connection",
    "time forfeit",
    "unterminated",
];

/// Matches are adjudicated as lost beyond this many centipawns, and as drawn well within it.
const ADJUDICATION_CENTIPAWNS: i32 = 300;

pub enum PgnGame {
    Usable(Box<GameRecord>),
    /// A player is not the one that was asked for.
    Foreign,
    /// It has no result or no scores, or was forfeited.
    Uninformative,
    Broken(Fault),
}

/// Reads the games in which the names of both players begin with `player`, in any case.
/// Only a failure of the input is an error.
pub fn read_games(input: impl Read, player: &str) -> impl Iterator<Item = Result<PgnGame, Fault>> {
    let player = player.to_lowercase();
    pgn::read(BufReader::new(input)).map(move |game| match game {
        Ok(game) => Ok(convert(&game, &player)),
        Err(fault) if fault.is_io_error => Err(fault),
        Err(fault) => Ok(PgnGame::Broken(fault)),
    })
}

fn convert(pgn: &Pgn, player: &str) -> PgnGame {
    let tag = |name| pgn.tags.get(name).unwrap_or_default().trim().to_lowercase();
    if !tag("White").starts_with(player) || !tag("Black").starts_with(player) {
        return PgnGame::Foreign;
    }
    if FORFEITS.contains(&tag("Termination").as_str()) {
        return PgnGame::Uninformative;
    }
    if let Some(damage) = &pgn.damage {
        return PgnGame::Broken(damage.clone());
    }
    let mut record = GameRecord::without_moves(pgn.start.clone());
    let mut game = Game::new(pgn.start.clone());
    // By colour: what that side's last score said.
    let mut verdicts = [None; 2];
    for ply in &pgn.main_line.plies {
        let Some(mv) = ply.mv else {
            return PgnGame::Broken(Fault::new(ply.line, "a null move cannot be learnt from"));
        };
        let position = game.position();
        let score = ply.comments.first().and_then(|comment| parse_score(comment, position));
        if let Some(score) = score {
            verdicts[position.side_to_move() as usize] = Some(verdict(score, position));
        }
        record.moves.push(ScoredMove::new(mv, score));
        game.play(mv);
    }
    let has_scores = record.moves.iter().any(ScoredMove::has_score);
    // OpenBench strips the tag that would tell of a forfeit.
    let is_played =
        |&result: &_| !tag("Termination").is_empty() || explains(&game, verdicts, result);
    match parse_result(&tag("Result")).filter(|result| has_scores && is_played(result)) {
        Some(result) => PgnGame::Usable(Box::new(GameRecord { result, ..record })),
        None => PgnGame::Uninformative,
    }
}

/// The result that the mover's score would be adjudicated as.
fn verdict(score: Score, position: &Position) -> GameResult {
    let mover = position.side_to_move();
    if score.abs() < wdl::eval_from_centipawns(ADJUDICATION_CENTIPAWNS, position) {
        GameResult::Draw
    } else {
        GameResult::win_for(if score > 0 { mover } else { !mover })
    }
}

/// Whether the rules gave `result`, or an adjudication could have: the loser's own last score
/// concedes it, or neither side's claims a win.
fn explains(game: &Game, verdicts: [Option<GameResult>; 2], result: GameResult) -> bool {
    match (game.outcome(), result) {
        (Some(Outcome::Checkmate { winner }), _) => result == GameResult::win_for(winner),
        (Some(_), GameResult::Draw) => true,
        (_, GameResult::Draw) => verdicts.into_iter().flatten().all(|verdict| verdict == result),
        (_, GameResult::WhiteWins) => verdicts[Color::Black as usize] == Some(result),
        (_, GameResult::BlackWins) => verdicts[Color::White as usize] == Some(result),
    }
}

fn parse_result(text: &str) -> Option<GameResult> {
    match text {
        "1-0" => Some(GameResult::WhiteWins),
        "1/2-1/2" => Some(GameResult::Draw),
        "0-1" => Some(GameResult::BlackWins),
        _ => None,
    }
}

/// Reads the mover's score from a comment such as `+0.25/12 0.1s` or `-M4/9`.
fn parse_score(comment: &str, position: &Position) -> Option<Score> {
    let (score, depth) = comment.split_whitespace().next()?.split_once('/')?;
    if !depth.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    match score.split_once('M') {
        Some(("-", _)) => Some(-MATE),
        Some(("+" | "", _)) => Some(MATE),
        _ => {
            let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
            Some(wdl::eval_from_centipawns((100.0 * pawns).round() as i32, position))
        }
    }
}
