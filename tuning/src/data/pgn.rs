//! Games from PGN, with the scores that fastchess and OpenBench put in its comments.

use std::io::Read;
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Context, Result, anyhow};
use pgn_reader::{Outcome, RawComment, RawTag, Reader, SanPlus, Visitor};
use rookery::internals::chess::{Move, Position};
use rookery::internals::eval::wdl;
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

pub enum PgnGame {
    Usable(Box<GameRecord>),
    /// A player is not the one that was asked for.
    Foreign,
    /// It has no result or no scores, or was forfeited.
    Uninformative,
    Broken(anyhow::Error),
}

/// Reads the games in which the names of both players begin with `player`, in any case.
pub fn read_games(input: impl Read, player: &str) -> impl Iterator<Item = Result<PgnGame>> {
    let mut reader = Reader::new(input);
    let mut importer = Importer { player: player.to_lowercase() };
    std::iter::from_fn(move || reader.read_game(&mut importer).map_err(Into::into).transpose())
}

struct Importer {
    player: String,
}

#[derive(Default)]
struct Tags {
    own_players: usize,
    fen: Option<String>,
    result: Option<GameResult>,
    forfeited: bool,
}

struct Replay {
    game: GameRecord,
    result: Option<GameResult>,
    position: Position,
    /// The last move and the position before it, until the move has its score.
    unscored: Option<(Position, Move)>,
}

impl Visitor for Importer {
    type Tags = Tags;
    type Movetext = Replay;
    type Output = PgnGame;

    fn begin_tags(&mut self) -> ControlFlow<PgnGame, Tags> {
        Continue(Tags::default())
    }

    fn tag(&mut self, tags: &mut Tags, name: &[u8], value: RawTag) -> ControlFlow<PgnGame> {
        let value = value.decode_utf8_lossy();
        let lower_case = value.trim().to_lowercase();
        match name {
            b"White" | b"Black" if lower_case.starts_with(&self.player) => tags.own_players += 1,
            b"FEN" => tags.fen = Some(value.into_owned()),
            b"Result" => tags.result = parse_result(&lower_case),
            b"Termination" => tags.forfeited = FORFEITS.contains(&lower_case.as_str()),
            _ => {}
        }
        Continue(())
    }

    fn begin_movetext(&mut self, tags: Tags) -> ControlFlow<PgnGame, Replay> {
        if tags.own_players < 2 {
            return Break(PgnGame::Foreign);
        }
        if tags.forfeited {
            return Break(PgnGame::Uninformative);
        }
        let start = tags.fen.map_or(Ok(Position::start()), |fen| Position::from_fen(&fen));
        match start.context("its FEN is wrong") {
            Ok(start) => Continue(Replay {
                position: start.clone(),
                game: GameRecord::without_moves(start),
                result: tags.result,
                unscored: None,
            }),
            Err(error) => Break(PgnGame::Broken(error)),
        }
    }

    fn san(&mut self, replay: &mut Replay, san: SanPlus) -> ControlFlow<PgnGame> {
        let Some(mv) = replay.position.parse_san(&san.to_string()) else {
            let number = replay.position.fullmove_number();
            return Break(PgnGame::Broken(anyhow!("{san} is illegal at move {number}")));
        };
        let after = replay.position.play(mv);
        replay.unscored = Some((std::mem::replace(&mut replay.position, after), mv));
        replay.game.moves.push(ScoredMove::new(mv, None));
        Continue(())
    }

    fn comment(&mut self, replay: &mut Replay, comment: RawComment) -> ControlFlow<PgnGame> {
        if let Some((position, mv)) = replay.unscored.take()
            && let Some(last) = replay.game.moves.last_mut()
        {
            let comment = String::from_utf8_lossy(comment.as_bytes());
            *last = ScoredMove::new(mv, parse_score(&comment, &position));
        }
        Continue(())
    }

    fn outcome(&mut self, replay: &mut Replay, outcome: Outcome) -> ControlFlow<PgnGame> {
        replay.result = replay.result.or_else(|| parse_result(&outcome.to_string()));
        Continue(())
    }

    fn end_game(&mut self, Replay { game, result, .. }: Replay) -> PgnGame {
        match result.filter(|_| game.moves.iter().any(ScoredMove::has_score)) {
            Some(result) => PgnGame::Usable(Box::new(GameRecord { result, ..game })),
            None => PgnGame::Uninformative,
        }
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
            Some(wdl::from_centipawns((100.0 * pawns).round() as i32, position))
        }
    }
}
