//! The `compiler` command: what this program is, for bug reports and tournament logs.

use crate::eval::Evaluation;
use crate::eval::nnue::Network;

pub fn describe(evaluation: &Evaluation) -> String {
    let mut lines = vec![
        format!("Version: {}", crate::NAME),
        format!("Compiler: {}", env!("ROOKERY_RUSTC")),
        format!("Target: {}", env!("ROOKERY_TARGET")),
        format!("Compiled for: {}", env!("ROOKERY_TARGET_FEATURES")),
    ];
    if let Evaluation::Network(network) = evaluation {
        lines.push(format!("Kernel: {}", network.kernel().name()));
        lines.push(format!("Net: width {}, checksum {:08x}", network.width(), checksum(network)));
    }
    lines.join("\n")
}

/// The CRC-32 with which the net's file ends.
fn checksum(network: &Network) -> u32 {
    u32::from_le_bytes(*network.to_bytes().last_chunk().expect("a net file ends with its checksum"))
}
