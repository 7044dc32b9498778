//! The progress bar of every subcommand.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Drawn on standard error if that is a terminal, and wiped when dropped.
pub fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
