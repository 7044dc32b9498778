//! Which ordering heuristics are in use. The textbook and learned ones here serve only the tree:
//! the search that plays never reaches them.

mod extras;
pub mod learned;
mod textbook;

use std::str::FromStr;

pub use extras::{Extras, Recent};
pub use textbook::{Situation, Textbook};

use crate::search::Heuristic;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    InPlay(Heuristic),
    RelativeHistory,
    LastReply,
    Learned,
}

/// Each part with its name, and then the other names that it is known by.
const PARTS: [(Part, &[&str]); 12] = [
    (Part::InPlay(Heuristic::TtMove), &["hash", "pv", "tt", "hash-move", "tt-move"]),
    (Part::InPlay(Heuristic::MvvLva), &["mvv-lva", "mvvlva"]),
    (Part::InPlay(Heuristic::See), &["see"]),
    (Part::InPlay(Heuristic::CaptureHistory), &["capture-history"]),
    (Part::InPlay(Heuristic::Killers), &["killers", "killer"]),
    (Part::InPlay(Heuristic::Countermove), &["countermove"]),
    (Part::InPlay(Heuristic::History), &["history", "butterfly-history"]),
    (Part::InPlay(Heuristic::Continuation), &["continuation", "continuation-history"]),
    (Part::InPlay(Heuristic::PolicyFeatures), &["threats", "policy"]),
    (Part::RelativeHistory, &["butterfly", "relative-history"]),
    (Part::LastReply, &["last-reply", "last-best-reply"]),
    (Part::Learned, &["learned"]),
];

/// A set of heuristics, one bit for each of `PARTS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ordering(u16);

impl Ordering {
    pub const NONE: Self = Self::first(0);
    /// The TT move and MVV-LVA, without which no ordering is any good.
    pub(super) const BASIC: Self = Self::first(2);
    pub const PLAY: Self = {
        let (mut bits, mut index) = (0, 0);
        while index < PARTS.len() {
            bits |= (matches!(PARTS[index].0, Part::InPlay(_)) as u16) << index;
            index += 1;
        }
        Self(bits)
    };
    pub const ALL: Self = Self::first(PARTS.len());

    const fn first(parts: usize) -> Self {
        Self((1 << parts) - 1)
    }

    pub(super) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// A heuristic that has no name here cannot be switched off.
    fn has(self, wanted: Part) -> bool {
        PARTS.iter().position(|&(part, _)| part == wanted).is_none_or(|bit| self.0 >> bit & 1 == 1)
    }

    pub(super) fn uses(self, heuristic: Heuristic) -> bool {
        self.has(Part::InPlay(heuristic))
    }

    pub fn names(self) -> Vec<&'static str> {
        PARTS.iter().filter(|&&(part, _)| self.has(part)).map(|(_, names)| names[0]).collect()
    }

    fn named(name: &str) -> Result<Self, String> {
        match name {
            "none" => Ok(Self::NONE),
            "play" => Ok(Self::PLAY),
            "all" => Ok(Self::ALL),
            _ => match PARTS.iter().position(|(_, names)| names.contains(&name)) {
                Some(bit) => Ok(Self(1 << bit)),
                None => Err(format!(
                    "{name:?} is not one of: {}, play, all, none",
                    Self::ALL.names().join(", ")
                )),
            },
        }
    }
}

impl FromStr for Ordering {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let list = list.to_ascii_lowercase().replace('_', "-");
        let mut names = list.split([',', ' ']).filter(|name| !name.is_empty());
        names.try_fold(Self::NONE, |set, name| Ok(Self(set.0 | Self::named(name)?.0)))
    }
}
