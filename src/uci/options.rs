//! Every option: how it is declared, read and applied.

use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::quoted;
use super::state::{EMBEDDED_NET, State};
use super::words::parse_in_range;
use crate::chess::CastlingStyle;
use crate::engine::skill::{DEFAULT_ELO, ELO_RANGE};
use crate::engine::{DEFAULT_HASH_MEGABYTES, MAX_HASH_MEGABYTES, MAX_MULTI_PV, MAX_THREADS};
use crate::search::Driver;

/// What UCI writes for an empty string.
const EMPTY: &str = "<empty>";
const DRIVERS: [(&str, Driver); 3] =
    [("PVS", Driver::Pvs), ("MTDf", Driver::Mtdf), ("SSS", Driver::Sss)];

/// On failure, the cause.
type Applied = Result<(), String>;

enum Kind {
    Spin { default: i64, range: RangeInclusive<i64>, set: fn(&mut State, i64) -> Applied },
    Check { default: bool, set: fn(&mut State, bool) -> Applied },
    Text { default: &'static str, set: fn(&mut State, &OsStr) -> Applied },
    Driver,
    Button(fn(&mut State) -> Applied),
}

const fn spin(
    default: i64,
    range: RangeInclusive<i64>,
    set: fn(&mut State, i64) -> Applied,
) -> Kind {
    Kind::Spin { default, range, set }
}

const fn check(default: bool, set: fn(&mut State, bool) -> Applied) -> Kind {
    Kind::Check { default, set }
}

const fn text(default: &'static str, set: fn(&mut State, &OsStr) -> Applied) -> Kind {
    Kind::Text { default, set }
}

fn explained<T>(result: Result<T, impl Display>) -> Result<T, String> {
    result.map_err(|cause| cause.to_string())
}

fn assign<T>(place: &mut T, value: T) -> Applied {
    *place = value;
    Ok(())
}

#[rustfmt::skip]
static OPTIONS: &[(&str, Kind)] = &[
    ("Threads", spin(1, 1..=MAX_THREADS as i64,
        |state, threads| state.place_threads(|engine| engine.set_threads(threads as usize)))),
    ("NumaPolicy", text("auto", |state, policy| {
        let policy = policy.to_string_lossy().parse()?;
        state.place_threads(|engine| engine.set_numa_policy(policy))
    })),
    ("Hash", spin(DEFAULT_HASH_MEGABYTES as i64, 1..=MAX_HASH_MEGABYTES as i64,
        |state, megabytes| explained(state.engine.set_hash(megabytes as usize)))),
    ("Clear Hash", Kind::Button(|state| { state.engine.clear(); Ok(()) })),
    // Declaring it is what makes a GUI ponder; `go ponder` works either way.
    ("Ponder", check(false, |_, _| Ok(()))),
    ("MultiPV", spin(1, 1..=MAX_MULTI_PV as i64,
        |state, lines| assign(&mut state.engine.settings.multi_pv, lines as usize))),
    ("Move Overhead", spin(10, 0..=5000,
        |state, time| assign(&mut state.engine.settings.move_overhead, Duration::from_millis(time as u64)))),
    ("UCI_Chess960", check(false, |state, on| {
        assign(&mut state.style.castling, if on { CastlingStyle::KingTakesRook } else { CastlingStyle::Standard })
    })),
    ("UCI_ShowWDL", check(false, |state, on| assign(&mut state.style.shows_wdl, on))),
    ("EvalFile", text(EMBEDDED_NET, State::set_eval_file)),
    ("SyzygyPath", text(EMPTY, State::set_syzygy_path)),
    ("SyzygyProbeLimit", spin(7, 0..=7,
        |state, pieces| assign(&mut state.engine.probing.piece_limit, pieces as usize))),
    ("SyzygyProbeDepth", spin(1, 1..=100,
        |state, depth| assign(&mut state.engine.probing.min_depth, depth as i32))),
    ("Syzygy50MoveRule", check(true, |state, on| { state.set_fifty_move_rule(on); Ok(()) })),
    ("HashFile", text(EMPTY, |state, path| assign(&mut state.hash_file, path.into()))),
    ("Save Hash", Kind::Button(State::save_hash)),
    ("Load Hash", Kind::Button(State::load_hash)),
    ("UCI_LimitStrength", check(false, |state, on| assign(&mut state.limits_strength, on))),
    ("UCI_Elo", spin(DEFAULT_ELO as i64, *ELO_RANGE.start() as i64..=*ELO_RANGE.end() as i64,
        |state, elo| assign(&mut state.skill.elo, elo as i32))),
    ("Seed", spin(0, 0..=i32::MAX as i64,
        |state, seed| assign(&mut state.skill.seed, seed as u64))),
    ("Contempt", spin(0, -100..=100,
        |state, centipawns| assign(&mut state.contempt_centipawns, centipawns as i32))),
    ("NullMove", check(true, |state, on| assign(&mut state.engine.settings.null_move, on))),
    ("Driver", Kind::Driver),
    ("Repeatable", check(false, |state, on| explained(state.engine.set_repeatable(on)))),
    ("Debug Log File", text(EMPTY, |state, path| explained(state.output.set_log(path.as_ref())))),
];

/// The parameters and switches of a `tune` build, under each of their names.
#[cfg(feature = "tune")]
fn tunables() -> impl Iterator<Item = (&'static str, &'static crate::params::Tunable)> {
    let all = crate::params::PARAMETERS.iter().chain(crate::params::SWITCHES);
    all.flat_map(|tunable| tunable.names.iter().map(move |&name| (name, tunable)))
}

/// The answer to `uci`.
pub fn handshake() -> String {
    let declare =
        |name: &str, kind: &Kind| format!("option name {name} type {}\n", kind.declaration());
    let options = OPTIONS.iter().map(|(name, kind)| declare(name, kind));
    #[cfg(feature = "tune")]
    let options = options.chain(tunables().map(|(name, tunable)| {
        let range = i64::from(*tunable.range.start())..=i64::from(*tunable.range.end());
        declare(name, &spin(tunable.default.into(), range, |_, _| Ok(())))
    }));
    let options: String = options.collect();
    format!("id name {}\nid author the Rookery developers\n{options}uciok", crate::NAME)
}

/// Applies `setoption`. On failure nothing has changed.
pub fn set(state: &mut State, name: &str, value: &OsStr) -> Applied {
    let refusal = |name: &str, cause| match value.as_encoded_bytes() {
        [] => format!("{name}: {cause}"),
        shown => format!("cannot set {name} to {}: {cause}", quoted(shown)),
    };
    #[cfg(feature = "tune")]
    if let Some((_, tunable)) = tunables().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return parse_in_range(value.as_encoded_bytes(), &tunable.range)
            .map(|value| tunable.set(value))
            .map_err(|cause| refusal(name, cause));
    }
    let found = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (name, kind) = found.ok_or_else(|| format!("there is no option {}", quoted(name)))?;
    kind.apply(state, value).map_err(|cause| refusal(name, cause))
}

impl Kind {
    fn declaration(&self) -> String {
        match self {
            Self::Spin { default, range, .. } => {
                format!("spin default {default} min {} max {}", range.start(), range.end())
            }
            Self::Check { default, .. } => format!("check default {default}"),
            Self::Text { default, .. } => format!("string default {default}"),
            Self::Driver => {
                format!(
                    "combo default {} var {}",
                    DRIVERS[0].0,
                    DRIVERS.map(|(name, _)| name).join(" var ")
                )
            }
            Self::Button(_) => "button".to_owned(),
        }
    }

    fn apply(&self, state: &mut State, value: &OsStr) -> Applied {
        match self {
            Self::Spin { range, set, .. } => {
                set(state, parse_in_range(value.as_encoded_bytes(), range)?)
            }
            Self::Check { set, .. } => {
                let value = value.to_string_lossy().to_ascii_lowercase();
                set(state, value.parse().map_err(|_| "it takes true or false")?)
            }
            Self::Text { set, .. } => {
                set(state, if value.eq_ignore_ascii_case(EMPTY) { OsStr::new("") } else { value })
            }
            Self::Driver => {
                let found = DRIVERS.iter().find(|(name, _)| value.eq_ignore_ascii_case(name));
                assign(
                    &mut state.engine.settings.driver,
                    found.ok_or("it takes PVS, MTDf or SSS")?.1,
                )
            }
            Self::Button(press) => press(state),
        }
    }
}
