//! Chooses the net to embed: the file that `EVALFILE` names, or else the default one.

use std::env;
use std::path::Path;

fn main() {
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    let path = chosen.as_deref().unwrap_or("src/eval/nnue/default.nnue");
    let package = env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=ROOKERY_NET={}", Path::new(&package).join(path).display());
}
