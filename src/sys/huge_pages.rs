//! Linux's two kinds of huge pages.

use std::io::ErrorKind;
use std::path::Path;

use memmap2::{Advice, MmapMut, MmapOptions};

use super::{HUGE_PAGE, cgroup};

/// Pages from the administrator's pool.
///
/// A cgroup's hugetlb limit does not fail the mapping: it raises SIGBUS at the first touch beyond
/// it. Populating the pages gives an error instead.
pub(super) fn explicit(bytes: usize) -> Option<MmapMut> {
    let (bytes, left) =
        (bytes.next_multiple_of(HUGE_PAGE), cgroup::huge_pages_left(Path::new("/")));
    if left.is_some_and(|left| bytes as u64 > left) {
        return None;
    }
    let mapping =
        MmapOptions::new().len(bytes).huge(Some(HUGE_PAGE.ilog2() as u8)).map_anon().ok()?;
    // Under a limit, all are taken before another process can. Otherwise the threads touch them in
    // parallel, and one page is enough to find a ban from outside the container.
    let taken = if left.is_some() { bytes } else { HUGE_PAGE };
    match mapping.advise_range(Advice::PopulateWrite, 0, taken) {
        // Before Linux 5.14 this advice is invalid, and the limits that were read must do.
        Err(cause) if cause.kind() != ErrorKind::InvalidInput => None,
        _ => Some(mapping),
    }
}

/// A mapping that has `bytes` from its first huge page boundary on.
pub(super) fn transparent(bytes: usize) -> Option<MmapMut> {
    let bytes = bytes.next_multiple_of(HUGE_PAGE);
    let mapping = MmapOptions::new().len(bytes + HUGE_PAGE).map_anon().ok()?;
    mapping.advise_range(Advice::HugePage, mapping.as_ptr().align_offset(HUGE_PAGE), bytes).ok()?;
    Some(mapping)
}

/// How much of the mapping that holds `address` is in transparent huge pages.
pub(super) fn transparent_share(address: usize) -> Option<f64> {
    let mut mappings = procfs::process::Process::myself().ok()?.smaps().ok()?.into_iter();
    let mapping =
        mappings.find(|map| (map.address.0..map.address.1).contains(&(address as u64)))?;
    let bytes = |field| mapping.extension.map.get(field).map(|&bytes| bytes as f64);
    Some(bytes("AnonHugePages")? / bytes("Size")?)
}
