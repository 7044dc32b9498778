//! What Linux says about memory. Elsewhere nothing is known, and nothing is refused.

use std::{fs, io};

use super::MEGABYTE;

/// The number after `label` in a text from `/proc`, in bytes.
fn labelled_size<'a>(mut lines: impl Iterator<Item = &'a str>, label: &str) -> Option<u64> {
    let amount = lines.find_map(|line| line.strip_prefix(label))?;
    amount.trim_end_matches("kB").trim().parse::<u64>().ok().map(|kilobytes| kilobytes * 1024)
}

/// How much of the mapping that holds `address` Linux has put in huge pages.
pub(super) fn transparent_huge_share(address: usize) -> Option<f64> {
    let holds_address = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        Some(range.contains(&address))
    };
    let mappings = fs::read_to_string("/proc/self/smaps").ok()?;
    let mut lines = mappings.lines().skip_while(|line| holds_address(line) != Some(true));
    let size = labelled_size(&mut lines, "Size:")?;
    Some(labelled_size(lines, "AnonHugePages:")? as f64 / size as f64)
}

/// Refuses a size that the system would map but could not back: Linux would kill the process
/// when the pages are touched. `reusable` bytes will be freed first.
pub fn check_available(bytes: u64, reusable: u64) -> io::Result<()> {
    let Ok(summary) = fs::read_to_string("/proc/meminfo") else { return Ok(()) };
    let size = |label| labelled_size(summary.lines(), label);
    let Some(free) = size("MemAvailable:") else { return Ok(()) };
    let container_limit = ["memory.max", "memory/memory.limit_in_bytes"].iter().find_map(|name| {
        fs::read_to_string(format!("/sys/fs/cgroup/{name}")).ok()?.trim().parse().ok()
    });
    let ordinary = (free + reusable).min(container_limit.unwrap_or(u64::MAX));
    let available = ordinary.max(size("Hugetlb:").unwrap_or(0));
    if bytes > available {
        let megabytes = available / MEGABYTE as u64;
        let cause = format!("only {megabytes} MB of memory are available");
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
    }
    Ok(())
}
