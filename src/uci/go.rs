//! The arguments of `go`.

use std::num::IntErrorKind;
use std::time::Duration;

use super::{NULL_MOVE, quoted};
use crate::chess::{Color, Move, Position};
use crate::time::{Clock, Limits};

/// Longer clocks are read as this, about 35,000 years, so that no sum of times overflows.
const MAX_MILLISECONDS: i64 = 1 << 50;

#[derive(Clone, Debug, Default)]
pub struct Go {
    pub ponder: bool,
    /// What was wrong with the line. The search is still made, since a `bestmove` is owed.
    pub complaint: Option<String>,
    limits: Limits,
    remaining: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    search_moves: Vec<String>,
}

/// Numbers too large for 64 bits become the nearest that fits.
fn parse_number(text: &str) -> Option<i64> {
    match text.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) => Some(number),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => {
            text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as i64)
        }
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, MAX_MILLISECONDS) as u64)
}

fn small(count: i64) -> i32 {
    count.clamp(1, i32::MAX.into()) as i32
}

/// How the number after `keyword` is stored, if that keyword takes one.
fn setter(keyword: &str) -> Option<fn(&mut Go, i64)> {
    Some(match keyword {
        "wtime" => |go, time| go.remaining[0] = Some(milliseconds(time)),
        "btime" => |go, time| go.remaining[1] = Some(milliseconds(time)),
        "winc" => |go, time| go.increments[0] = milliseconds(time),
        "binc" => |go, time| go.increments[1] = milliseconds(time),
        "movestogo" => |go, moves| go.moves_to_go = (moves > 0).then(|| small(moves) as u32),
        "movetime" => |go, time| go.limits.move_time = Some(milliseconds(time)),
        "depth" => |go, depth| go.limits.depth = Some(small(depth)),
        "nodes" => |go, nodes| go.limits.nodes = Some(nodes.max(1) as u64),
        "mate" => |go, moves| go.limits.mate = Some(small(moves)),
        _ => return None,
    })
}

impl Go {
    pub fn parse(arguments: &str) -> Self {
        let arguments = arguments.to_ascii_lowercase();
        let mut go = Self::default();
        let mut words = arguments.split_whitespace().peekable();
        let mut is_listing_moves = false;
        while let Some(word) = words.next() {
            match (word, setter(word)) {
                (_, Some(set)) => match words.peek().and_then(|text| parse_number(text)) {
                    Some(number) => {
                        set(&mut go, number);
                        words.next();
                    }
                    None => {
                        let found = quoted(words.peek().unwrap_or(&""));
                        go.complaint
                            .get_or_insert(format!("go {word} needs a number, not {found}"));
                    }
                },
                ("ponder", _) => go.ponder = true,
                ("infinite", _) => go.limits.infinite = true,
                ("searchmoves", _) => is_listing_moves = true,
                _ if is_listing_moves => go.search_moves.push(word.to_owned()),
                _ => {
                    go.complaint.get_or_insert(format!("go does not take {}", quoted(word)));
                }
            }
        }
        go
    }

    pub fn limits(&self, side: Color) -> Limits {
        // Given only the opponent's clock, assume that ours is alike.
        let clock =
            self.remaining[side.index()].or(self.remaining[(!side).index()]).map(|remaining| {
                Clock {
                    remaining,
                    increment: self.increments[side.index()],
                    moves_to_go: self.moves_to_go,
                }
            });
        let limits = Limits { clock, ..self.limits };
        match limits == Limits::default() {
            // The limit that was meant is unknown, and the sender may never say `stop`.
            true if self.complaint.is_some() => Limits::to_depth(1),
            true => Limits { infinite: !self.ponder, ..limits },
            false => limits,
        }
    }

    /// The moves to search, and a complaint if `searchmoves` named an illegal one. With no legal
    /// move named, all are searched.
    pub fn moves(&self, position: &Position) -> (Vec<Move>, Option<String>) {
        // python-chess sends an empty list as `0000`.
        let names = || self.search_moves.iter().filter(|&text| text != NULL_MOVE);
        let named: Vec<Move> = names().filter_map(|text| position.parse_uci(text)).collect();
        let illegal = names().find(|text| position.parse_uci(text).is_none());
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| named.is_empty() || named.contains(mv));
        (moves, illegal.map(|text| format!("illegal move {} in searchmoves", quoted(text))))
    }
}
