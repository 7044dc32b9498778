//! What a net has cost, in a small file that travels with it: `NAME.cost` beside `NAME.nnue`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files::{self, Kind, Versioned};

pub const COST: Kind = Kind {
    name: "the cost of a net",
    recognises: |head| String::from_utf8_lossy(head).contains("\"core_hours\""),
};

#[derive(Deserialize, Serialize)]
pub struct Cost {
    /// Of all the self-play and training that led to the net.
    core_hours: f64,
    /// The net's own checksum, so that a record is never taken for another net's.
    checksum: u32,
}

impl Versioned for Cost {
    const VERSION: u32 = 1;
}

fn checksum(net: &[u8]) -> u32 {
    net.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

impl Cost {
    pub fn path_beside(net: &Path) -> PathBuf {
        net.with_extension("cost")
    }

    pub fn new(net: &[u8], core_seconds: f64) -> Self {
        Self { core_hours: (core_seconds / 36.0).round() / 100.0, checksum: checksum(net) }
    }

    /// Zero for a net whose cost is not recorded.
    pub fn core_seconds_of_file(net: &Path) -> Result<f64> {
        let path = Self::path_beside(net);
        Ok(if path.exists() { Self::load(&path)?.core_seconds_of(&files::read(net)?) } else { 0.0 })
    }

    /// Zero unless `net` is the one that Rookery ships.
    pub fn core_seconds_if_shipped(net: &[u8]) -> f64 {
        let record = include_str!("../../../src/eval/nnue/default.cost");
        serde_json::from_str::<Self>(record).expect("the record is valid").core_seconds_of(net)
    }

    fn core_seconds_of(&self, net: &[u8]) -> f64 {
        if self.checksum == checksum(net) { self.core_hours * 3600.0 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shipped_net_was_committed_with_its_cost() {
        let net = include_bytes!("../../../src/eval/nnue/default.nnue");
        assert!(super::Cost::core_seconds_if_shipped(net) > 0.0);
    }
}
