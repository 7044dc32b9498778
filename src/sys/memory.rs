//! How much memory can be had. A system maps more than it can back, and then kills the process or
//! pages to disk when the memory is touched.

use std::io;
#[cfg(target_os = "linux")]
use std::path::Path;

use super::MEGABYTE;
#[cfg(target_os = "linux")]
use super::{HUGE_PAGE, cgroup, kernel_files, pages};

/// Refuses a size that cannot be backed. `reusable` bytes will be freed before it is touched.
pub fn check_available(bytes: u64, reusable: u64) -> io::Result<()> {
    match available_bytes(reusable) {
        Some(available) if bytes > available => {
            let cause = format!("only {} MB of memory are available", available / MEGABYTE as u64);
            Err(io::Error::new(io::ErrorKind::OutOfMemory, cause))
        }
        _ => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn available_bytes(reusable: u64) -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory() + reusable)
}

/// One mapping is all in explicit huge pages or not at all, so the two amounts do not add up.
#[cfg(target_os = "linux")]
fn available_bytes(reusable: u64) -> Option<u64> {
    let root = Path::new("/");
    let huge = if pages::may_be_huge() { explicit_huge_bytes(root) } else { 0 };
    Some(ordinary_bytes(root, reusable)?.max(huge))
}

/// `root` holds `proc` and `sys`.
#[cfg(target_os = "linux")]
pub fn ordinary_bytes(root: &Path, reusable: u64) -> Option<u64> {
    let bytes = |file, name| Some(kernel_files::field(&root.join(file), name)? * 1024);
    let limits = [bytes("proc/meminfo", "MemAvailable:"), cgroup::memory_left(root)];
    // Freeing a table that is in explicit huge pages, or in swap, gives no ordinary memory.
    let freed = reusable.min(bytes("proc/self/status", "RssAnon:").unwrap_or(reusable));
    Some(limits.into_iter().flatten().min()? + freed)
}

/// What is neither used nor promised in the pool of 2 MB pages, within the cgroups' limits.
#[cfg(target_os = "linux")]
pub fn explicit_huge_bytes(root: &Path) -> u64 {
    let pool = root.join("sys/kernel/mm/hugepages/hugepages-2048kB");
    let count = |file| kernel_files::number(&pool.join(file)).unwrap_or(0);
    let free = count("free_hugepages").saturating_sub(count("resv_hugepages"));
    (free * HUGE_PAGE as u64).min(cgroup::huge_pages_left(root).unwrap_or(u64::MAX))
}
