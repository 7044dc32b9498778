//! Chooses the net to embed: the file that `EVALFILE` names, or else the default one.

use std::env;
use std::path::{Path, PathBuf};

/// Relative to the file that embeds it. Cargo reuses this script's output in a copied checkout,
/// where an absolute path would name the original's net.
const DEFAULT_NET: &str = "nnue/default.nnue";

fn main() {
    let package = env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    let path = chosen.map_or(PathBuf::from(DEFAULT_NET), |path| Path::new(&package).join(path));
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=ROOKERY_NET={}", path.display());
}
