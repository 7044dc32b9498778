//! Tells the program which net to embed, and what it was built from and for.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Relative to the file that embeds it. Cargo reuses this script's output in a copied checkout,
/// where an absolute path would name the original's net.
const DEFAULT_NET: &str = "nnue/default.nnue";
/// `git archive` replaces this with the commit and its tag, as `.gitattributes` asks.
const ARCHIVED: &str = r#"$Format:%H %(describe:tags)$"#;
/// What the program is compiled from.
const SOURCES: [&str; 3] = ["src", "Cargo.toml", "Cargo.lock"];
const COMMIT_DIGITS: usize = 8;

fn main() {
    let rustc = output(Command::new(from_cargo("RUSTC")).arg("--version")).unwrap_or_default();
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default().replace(',', " ");
    println!("cargo::rustc-env=ROOKERY_NET={}", net().display());
    println!("cargo::rustc-env=ROOKERY_VERSION={}", version());
    println!("cargo::rustc-env=ROOKERY_RUSTC={rustc}");
    println!("cargo::rustc-env=ROOKERY_TARGET={}", from_cargo("TARGET"));
    println!("cargo::rustc-env=ROOKERY_TARGET_FEATURES={features}");
}

/// The file that `EVALFILE` names, or else the default net.
fn net() -> PathBuf {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    chosen
        .map_or(DEFAULT_NET.into(), |path| Path::new(&from_cargo("CARGO_MANIFEST_DIR")).join(path))
}

/// The package's version, and the commit unless that is tagged as its release or is not known.
fn version() -> String {
    let version = from_cargo("CARGO_PKG_VERSION");
    let Some(Origin { commit, tags, is_modified }) = checked_out().or_else(archived) else {
        return version;
    };
    if !is_modified && tags.lines().any(|tag| tag == format!("v{version}")) {
        return version;
    }
    format!("{version}+{commit:.COMMIT_DIGITS$}{}", if is_modified { ".modified" } else { "" })
}

struct Origin {
    commit: String,
    tags: String,
    is_modified: bool,
}

fn archived() -> Option<Origin> {
    let (commit, tags) = ARCHIVED.split_once(' ').filter(|_| !ARCHIVED.starts_with('$'))?;
    Some(Origin { commit: commit.to_owned(), tags: tags.to_owned(), is_modified: false })
}

fn checked_out() -> Option<Origin> {
    // Sources that were unpacked inside another project's repository must not take its commit.
    if !Path::new(".git").exists() {
        return None;
    }
    let commit = git(&["rev-parse", "HEAD"])?;
    watch_checkout();
    let changes =
        git(&[&["status", "--porcelain", "--untracked-files=no"], &SOURCES[..]].concat())?;
    let tags = git(&["tag", "--points-at", "HEAD"])?;
    Some(Origin { commit, tags, is_modified: !changes.is_empty() })
}

/// Has this script run again after an edit, a commit, a checkout or a new tag, and not otherwise.
fn watch_checkout() {
    let git_path = |name: &str| git(&["rev-parse", "--git-path", name]).map(PathBuf::from);
    // A packed branch has no file until its next commit, so its folder is watched instead.
    let branch = git(&["symbolic-ref", "HEAD"])
        .and_then(|name| Some(git_path(&name)?.ancestors().find(|path| path.exists())?.to_owned()));
    let references = ["HEAD", "refs/tags", "reftable"].into_iter().filter_map(git_path);
    let paths = references.chain(branch).chain(SOURCES.map(PathBuf::from));
    // Cargo counts a missing file as changed in every build.
    for path in paths.filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

fn git(arguments: &[&str]) -> Option<String> {
    output(Command::new("git").arg("--no-optional-locks").args(arguments))
}

fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}

fn from_cargo(variable: &str) -> String {
    env::var(variable).expect("cargo sets it")
}
