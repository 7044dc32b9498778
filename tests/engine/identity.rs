//! A program says what it is.

use std::fs;
use std::process::Command;

use rookery::internals::eval::nnue::{Kernel, Network, Tensor};

use crate::support::Client;

fn field(lines: &[String], name: &str) -> String {
    let value = lines.iter().find_map(|line| line.strip_prefix(name));
    value.unwrap_or_else(|| panic!("no {name} in {lines:?}")).to_owned()
}

#[test]
fn the_command_line_and_uci_give_the_same_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_rookery")).arg("--version").output().unwrap();
    let version = field(&[String::from_utf8(output.stdout).unwrap().trim().to_owned()], "rookery ");
    assert_eq!(version.split('+').next(), Some(env!("CARGO_PKG_VERSION")));
    let lines = Client::with(&[]).ask("uci\ncompiler");
    assert_eq!(field(&lines, "id name Rookery "), version);
    assert_eq!(field(&lines, "Version: Rookery "), version);
}

#[test]
fn compiler_names_the_target_the_kernel_and_the_net_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.nnue");
    let embedded = concat!(env!("CARGO_MANIFEST_DIR"), "/src/eval/nnue/default.nnue");
    let mut weights = Network::load(embedded).unwrap().weights();
    weights[Tensor::OutputBiases][0] += 1;
    let bytes = Network::new(&weights).unwrap().to_bytes();
    fs::write(&path, &bytes).unwrap();

    let lines = Client::with(&[("EvalFile", path.to_str().unwrap())]).ask("compiler");
    assert!(field(&lines, "Target: ").starts_with(std::env::consts::ARCH), "{lines:?}");
    assert_eq!(field(&lines, "Kernel: "), Kernel::preferred().name());
    let checksum = format!("checksum {:08x}", crc32fast::hash(&bytes[..bytes.len() - 4]));
    assert!(field(&lines, "Net: ").ends_with(&checksum), "{lines:?}");
}
