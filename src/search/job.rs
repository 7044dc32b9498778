//! Everything that the threads of one search share.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::control::Totals;
use super::tt_keys::TtKeys;
use super::{Analysis, Control, PvLine, Rounds, Signals};
use crate::chess::{Game, Move, zobrist};
use crate::score::Score;
use crate::syzygy::{Probing, Ranking};
use crate::time::Limits;
use crate::tt::TranspositionTable;

/// How the root finds the value of one iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// Principal variation search in an aspiration window.
    Pvs,
    /// Zero-window searches, from the last iteration's value.
    Mtdf,
    /// Zero-window searches from plus infinity, which is best-first SSS*.
    Sss,
}

/// The options that shape a search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub multi_pv: usize,
    pub driver: Driver,
    /// How much worse than level a draw is for the side at the root.
    pub contempt: Score,
    pub null_move: bool,
    /// Off in games that a net learns from, or each generation would scale the last one's scores again.
    pub material_scaling: bool,
    pub move_overhead: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            driver: Driver::Pvs,
            contempt: 0,
            null_move: true,
            material_scaling: true,
            move_overhead: Duration::from_millis(10),
        }
    }
}

pub struct Job {
    pub game: Game,
    /// The legal moves to choose from.
    pub root_moves: Vec<Move>,
    pub limits: Limits,
    pub settings: Settings,
    pub tt: Arc<TranspositionTable>,
    pub control: Control,
    /// Only for a repeatable search on several threads.
    pub rounds: Option<Rounds>,
    /// Whether what is reported, and when, must not depend on the time.
    pub repeats_output: bool,
    pub probing: Probing,
    /// Made by the first thread to need it.
    pub ranking: OnceLock<Ranking>,
    /// An earlier search's lines, to go on from. Empty to start at depth 1.
    pub resumed: Vec<PvLine>,
}

impl Job {
    /// A search of every legal move on one thread, starting now, with no tablebases.
    pub fn alone(
        game: Game,
        limits: Limits,
        settings: Settings,
        tt: Arc<TranspositionTable>,
    ) -> Self {
        let signals = Signals::new(false);
        Self {
            root_moves: game.position().legal_moves().to_vec(),
            control: Control::new(&limits, settings.move_overhead, Instant::now(), signals, 1),
            rounds: None,
            repeats_output: false,
            probing: Probing::default(),
            ranking: OnceLock::new(),
            resumed: Vec::new(),
            game,
            limits,
            settings,
            tt,
        }
    }

    /// How many lines an iteration yields.
    pub fn line_count(&self) -> usize {
        self.settings.multi_pv.max(1).min(self.root_moves.len())
    }

    /// `lines`, with the work done on all threads so far.
    pub fn analysis(&self, lines: Vec<PvLine>) -> Analysis {
        self.analysis_after(self.control.totals(), lines)
    }

    pub(super) fn analysis_after(&self, totals: Totals, lines: Vec<PvLine>) -> Analysis {
        let (Totals { nodes, tablebase_hits }, elapsed) = (totals, self.control.elapsed());
        let hashfull = self.repeats_output.then(|| self.tt.hashfull());
        Analysis { lines, nodes, tablebase_hits, elapsed, repeatable_hashfull: hashfull }
    }

    pub(super) fn tt_keys(&self) -> TtKeys {
        TtKeys::new(&self.game, self.settings.contempt)
    }

    /// Equal for jobs with the same position, history that matters, contempt and root moves.
    pub fn fingerprint(&self) -> u64 {
        let root = self.game.position();
        let key = self.tt_keys().of(root, 0);
        let moves = self.root_moves.iter().map(|mv| zobrist::random(mv.bits().into()));
        moves.fold(key ^ u64::from(root.halfmove_clock()), u64::wrapping_add)
    }
}
