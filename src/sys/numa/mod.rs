//! The machine's NUMA nodes, and binding a thread to processors.
//!
//! Each system has `nodes`, which lists the processors that this process may use, and `bind`.
//! Both act on the calling thread, so `nodes` is for one that has not been bound.

cfg_select! {
    target_os = "linux" => {
        mod linux;
        pub use linux::{bind, nodes};
    }
    windows => {
        mod windows;
        pub use windows::{bind, nodes};
    }
    _ => {
        pub fn nodes() -> std::io::Result<Vec<Vec<usize>>> {
            Ok(vec![(0..num_cpus::get()).collect()])
        }

        /// macOS lets no thread choose its processors.
        pub fn bind(_: &[usize]) -> std::io::Result<()> {
            Ok(())
        }
    }
}

/// On Windows a thread runs within one processor group. Processor `n` is in group `n / 64`.
pub const PROCESSOR_GROUP_SIZE: usize = if cfg!(windows) { 64 } else { usize::MAX };
