//! Skill limiting: playing below full strength, by the errors that people make. They look less far
//! ahead and misjudge each move, but they see a piece that hangs, and they can finish a won game.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::chess::{Color, Move, PieceKind, Position, see_value, zobrist};
use crate::score::{self, Score};
use crate::search::{Limits, Progress, PvLine};
use crate::smp::{Event, Listener};

pub const ELO_RANGE: RangeInclusive<i32> = 600..=3000;
pub const DEFAULT_ELO: i32 = 1400;

/// For each rating: the nodes that a move gets, and the temperature of the choice among moves.
/// Ratings in between are interpolated. A stronger net or search lifts every step, so measure again.
const STEPS: [(i32, u64, Score); 7] = [
    (600, 1, 250),
    (1000, 120, 136),
    (1400, 430, 80),
    (1800, 1_900, 31),
    (2200, 10_000, 9),
    (2600, 45_000, 3),
    (3000, 200_000, 1),
];

/// The first moves get at least this temperature, so that the strongest levels vary their openings too.
const OPENING_MOVES: u16 = 4;
const OPENING_TEMPERATURE: Score = 8;

/// A lead of this many pawns is a game to be won.
const WINNING_LEAD: i32 = 3;
/// The lowest rating for mopping up a king and pawns, which sees a stalemate coming.
const MOP_UP_ELO: i32 = 1_600;
/// In a won game, each ply without progress beyond the first few adds to the rating, up to a limit.
const IDLE_PLIES: i32 = 10;
const ELO_PER_IDLE_PLY: i32 = 60;
const FINISHING_ELO: i32 = 2_400;

/// A proven result looks at least as large as this score, and a quick one larger by up to the bonus.
const PROVEN_SCORE: Score = 3_000;
const QUICKNESS_BONUS: Score = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub elo: i32,
    /// With 0, a search with a time limit makes other errors each time.
    pub seed: u64,
}

impl Skill {
    pub fn player(self, position: &Position, limits: &Limits) -> Player {
        let is_timed = limits.clock.is_some() || limits.move_time.is_some();
        let seed = if self.seed == 0 && is_timed { fastrand::u64(..) } else { self.seed };
        let (nodes, temperature) = step(self.elo_in(position));
        let is_opening = position.fullmove_number() <= OPENING_MOVES;
        Player {
            nodes,
            temperature: if is_opening {
                temperature.max(OPENING_TEMPERATURE)
            } else {
                temperature
            },
            // A position that comes again gets other errors.
            seed: zobrist::random(seed) ^ position.key() ^ u64::from(position.fullmove_number()),
            position: position.clone(),
        }
    }

    /// Noise that suits a middlegame swamps the small steps towards a mate, and the game would drift
    /// into a draw. So a player who is winning and getting nowhere concentrates.
    fn elo_in(self, position: &Position) -> i32 {
        let elo = if is_mop_up(position) {
            self.elo.max(MOP_UP_ELO)
        } else if lead(position) >= WINNING_LEAD {
            self.elo
        } else {
            return self.elo;
        };
        let idle_plies = (i32::from(position.halfmove_clock()) - IDLE_PLIES).max(0);
        (elo + idle_plies * ELO_PER_IDLE_PLY).min(FINISHING_ELO).max(self.elo)
    }
}

/// The nodes and the temperature of a rating.
fn step(elo: i32) -> (u64, Score) {
    let elo = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end());
    let upper = STEPS.partition_point(|step| step.0 < elo).max(1);
    let (low, high) = (STEPS[upper - 1], STEPS[upper]);
    let part = f64::from(elo - low.0) / f64::from(high.0 - low.0);
    let between = |from: f64, to: f64| (from * (to / from).powf(part)).round();
    (between(low.1 as f64, high.1 as f64) as u64, between(low.2.into(), high.2.into()) as Score)
}

/// How many pawns' worth of material the side to move is ahead.
fn lead(position: &Position) -> i32 {
    let material = |color: Color| -> i32 {
        let worth = |kind| position.pieces(color, kind).len() as i32 * see_value(kind);
        PieceKind::ALL.into_iter().map(worth).sum()
    };
    let us = position.side_to_move();
    (material(us) - material(!us)) / see_value(PieceKind::Pawn)
}

/// Whether the side to move faces a bare king, or is far ahead of a king and pawns.
fn is_mop_up(position: &Position) -> bool {
    let has_only_pawns = position.non_pawn_pieces(!position.side_to_move()).is_empty();
    !position.theirs().has_several() || has_only_pawns && lead(position) >= WINNING_LEAD
}

/// How one move is to be played.
pub struct Player {
    nodes: u64,
    temperature: Score,
    seed: u64,
    position: Position,
}

impl Player {
    pub fn restrict(&self, limits: Limits) -> Limits {
        Limits { soft_nodes: Some(self.nodes), ..limits }
    }

    /// How many of the best moves are considered. A weaker player's choice is wider.
    pub fn candidates(&self) -> usize {
        3 + self.temperature as usize / 12
    }

    /// A listener that chooses among the lines, and passes on as many as the user asked for.
    pub fn choosing(self, lines: usize, listener: Listener) -> Listener {
        Box::new(move |mut event| {
            if let Event::Finished(analysis) | Event::Progress(Progress::Deepened(analysis)) =
                &mut event
            {
                self.choose(&mut analysis.lines);
                analysis.lines.truncate(lines);
            }
            listener(event);
        })
    }

    /// Softmax, by Gumbel noise: puts first the line that looks best. A move's odds fall by a factor
    /// of e for each `temperature` that it loses, and rise by e for each pawn that it plainly wins.
    fn choose(&self, lines: &mut [PvLine]) {
        let Some(best) = lines.first() else { return };
        // A simple win may be slow, but it is not thrown away.
        let is_simple_win = is_mop_up(&self.position) && best.score > 0;
        let estimates = lines.iter().map(|line| line.score).filter(|&at| !score::is_decisive(at));
        let ceiling = estimates.map(Score::abs).fold(PROVEN_SCORE, Score::max);
        let least = if is_simple_win { best.score.min(ceiling) / 2 } else { Score::MIN };

        let mut random = Rng::with_seed(self.seed);
        let mut perceive = |line: &PvLine| {
            let gumbel_noise = -(-random.f64().ln()).ln();
            let appeal = f64::from(plain_gain(&self.position, line.first_move()));
            f64::from(felt_score(line.score, ceiling)) / f64::from(self.temperature)
                + appeal
                + gumbel_noise
        };
        let sound = lines.iter().enumerate().filter(|(_, line)| line.score >= least);
        let perceived = sound.map(|(index, line)| (index, perceive(line)));
        if let Some((chosen, _)) = perceived.max_by(|a, b| a.1.total_cmp(&b.1)) {
            lines[..=chosen].rotate_right(1);
        }
    }
}

/// The pawns that a move wins or gives away by SEE, which is what a person sees at a glance. The
/// score does not show it in a decided game, where one queen more changes little.
fn plain_gain(position: &Position, mv: Move) -> i32 {
    let pawn = see_value(PieceKind::Pawn);
    let most = see_value(PieceKind::Queen) / pawn;
    (-most..=most).rfind(|pawns| position.see_ge(mv, pawns * pawn - pawn / 2)).unwrap_or(-most)
}

/// A proven result lies just beyond `ceiling`, so a beginner can still miss a mate.
fn felt_score(score: Score, ceiling: Score) -> Score {
    if score::is_decisive(score) {
        score.signum() * (ceiling + QUICKNESS_BONUS / (1 + score::plies_to_end(score)))
    } else {
        score
    }
}
