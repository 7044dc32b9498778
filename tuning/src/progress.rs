//! Progress bars, which draw only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(task: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {eta} {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_prefix(task)
        .with_finish(ProgressFinish::AndClear)
}
