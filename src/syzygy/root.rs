//! Ranking the root moves, so that the search chooses only among those that keep the result.

use shakmaty_syzygy::MaybeRounded;

use super::{Probing, Wdl};
use crate::chess::{FIFTY_MOVE_PLIES, Game, Move, Outcome};

const FIFTY: i32 = FIFTY_MOVE_PLIES as i32;
/// Wins and losses that are decided within this many plies of the count rank alike, which leaves
/// the search free to find the natural move or the mate.
const UNHURRIED_PLIES: i32 = 60;
/// Above every distance in the tables.
const DECISIVE_RANK: i32 = 1 << 16;

/// What the tables say about one root move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// A move is searched only when all of higher rank have been used.
    pub rank: i32,
    /// For the side that makes the move; `None` if it is not certain.
    pub result: Option<Wdl>,
}

#[derive(Default)]
pub struct Ranking {
    /// One for each root move, or none if the root is not in the tables.
    pub standings: Vec<Standing>,
    /// Whether distances were known. If so the ranks make progress, and the tree needs no probes.
    pub is_by_distance: bool,
}

impl Ranking {
    /// Gives up, with no ranks, as soon as `is_late` says so: tables can be on a slow disk.
    pub fn new(probing: &Probing, game: &Game, moves: &[Move], is_late: impl Fn() -> bool) -> Self {
        if game.position().occupied().len() > probing.max_pieces() {
            return Self::default();
        }
        let rank_all = |judge: &dyn Fn(&Game) -> Option<Standing>| -> Option<Vec<Standing>> {
            let rank = |&mv| {
                let mut after = game.clone();
                after.play(mv);
                if is_late() { None } else { by_rules(probing, &after).or_else(|| judge(&after)) }
            };
            moves.iter().map(rank).collect()
        };
        // After a repetition, only the shortest way is sure not to repeat again.
        let unhurried = if game.has_repeated() { 0 } else { UNHURRIED_PLIES };
        match rank_all(&|after| by_distance(probing, after, unhurried)) {
            Some(standings) => Self { standings, is_by_distance: true },
            None => {
                let standings = rank_all(&|after| by_result(probing, after)).unwrap_or_default();
                Self { standings, is_by_distance: false }
            }
        }
    }
}

fn by_rules(probing: &Probing, after: &Game) -> Option<Standing> {
    match after.outcome()? {
        Outcome::Checkmate { .. } => Some(Standing { rank: DECISIVE_RANK, result: Some(Wdl::Win) }),
        Outcome::FiftyMoves if !probing.uses_fifty_move_rule => None,
        _ => Some(Standing { rank: 0, result: Some(Wdl::Draw) }),
    }
}

fn by_distance(probing: &Probing, after: &Game, unhurried: i32) -> Option<Standing> {
    let position = after.position();
    let distance = probing.dtz(position)?;
    let (sign, plies) = (-distance.signum(), distance.ignore_rounding().0.abs());
    let clock = i32::from(position.halfmove_clock());
    // Where the count will stand when it is next reset. A rounded distance may be one too short.
    let count =
        clock + plies + i32::from(clock > 0 && matches!(distance, MaybeRounded::Rounded(_)));
    if sign == 0 || count > FIFTY && probing.uses_fifty_move_rule {
        // A win that comes too late is still the draw in which the opponent can go wrong.
        let rank = sign * (DECISIVE_RANK / 2 - count.min(DECISIVE_RANK / 4));
        return Some(Standing { rank, result: Some(Wdl::Draw) });
    }
    let delay = if clock == 0 || count <= unhurried { 0 } else { count };
    let result = if sign > 0 { Wdl::Win } else { Wdl::Loss };
    Some(Standing { rank: sign * (DECISIVE_RANK - delay), result: Some(result) })
}

/// Without distances, a win is certain only straight after a capture or a pawn move.
fn by_result(probing: &Probing, after: &Game) -> Option<Standing> {
    let position = after.position();
    let (sign, result) = match probing.wdl(position)? {
        Wdl::Loss => (1, Wdl::Win),
        Wdl::Draw => (0, Wdl::Draw),
        Wdl::Win => (-1, Wdl::Loss),
    };
    let is_certain = sign == 0 || position.halfmove_clock() == 0 || !probing.uses_fifty_move_rule;
    Some(Standing { rank: sign * DECISIVE_RANK, result: is_certain.then_some(result) })
}
