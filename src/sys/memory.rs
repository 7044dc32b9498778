//! What the system says about memory: how much can be had, and how much is in huge pages.

use std::io;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use super::MEGABYTE;

/// How much of the mapping that holds `address` is in transparent huge pages.
pub(super) fn transparent_huge_share(address: usize) -> Option<f64> {
    cfg_select! {
        target_os = "linux" => {
            let mut mappings = procfs::process::Process::myself().ok()?.smaps().ok()?.into_iter();
            let mapping = mappings.find(|map| (map.address.0..map.address.1).contains(&(address as u64)))?;
            let bytes = |field| mapping.extension.map.get(field).map(|&bytes| bytes as f64);
            Some(bytes("AnonHugePages")? / bytes("Size")?)
        }
        _ => {
            let _ = address;
            None
        }
    }
}

/// The unused part of the pool of explicit huge pages.
fn free_huge_page_bytes() -> Option<u64> {
    cfg_select! {
        target_os = "linux" => {
            let info: procfs::Meminfo = procfs::Current::current().ok()?;
            Some(info.hugepages_free?.saturating_sub(info.hugepages_rsvd?) * info.hugepagesize?)
        }
        _ => None,
    }
}

/// The ordinary memory that this process could still use, within the limits of its cgroups.
fn available_bytes() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing(),
    );
    let cgroup = system.process(pid)?.cgroup_limits();
    // A cgroup's own "free" figure counts its file cache as used, though that would give way.
    let in_cgroup =
        cgroup.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_cgroup))
}

/// Refuses a size that the system would map but could not back: Linux would kill the process
/// when the pages are touched. `reusable` bytes will be freed first.
pub fn check_available(bytes: u64, reusable: u64) -> io::Result<()> {
    let Some(ordinary) = available_bytes() else { return Ok(()) };
    let available = ordinary.max(free_huge_page_bytes().unwrap_or(0)) + reusable;
    if bytes > available {
        let megabytes = available / MEGABYTE as u64;
        let cause = format!("only {megabytes} MB of memory are available");
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
    }
    Ok(())
}
