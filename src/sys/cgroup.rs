//! The memory limits of this process's Linux control groups, in both versions of their files.
//!
//! Every group up to the root may have a limit, which its other members use up too. `sysinfo`
//! counts only the innermost group's use, and knows nothing of huge pages.

use std::fs;
use std::path::{Path, PathBuf};

use super::kernel_files::{field, number};

/// The kernel may write "no limit" as a number just under 2^63.
const UNLIMITED: u64 = 1 << 62;

/// The files that hold a limit and the use that counts against it.
type Limit = (&'static str, &'static str);

const MEMORY: [Limit; 3] = [
    ("memory.max", "memory.current"),
    // Above this one the process is not killed, but stalled.
    ("memory.high", "memory.current"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes"),
];
const HUGE_PAGES: [Limit; 4] = [
    ("hugetlb.2MB.max", "hugetlb.2MB.current"),
    ("hugetlb.2MB.rsvd.max", "hugetlb.2MB.rsvd.current"),
    ("hugetlb.2MB.limit_in_bytes", "hugetlb.2MB.usage_in_bytes"),
    ("hugetlb.2MB.rsvd.limit_in_bytes", "hugetlb.2MB.rsvd.usage_in_bytes"),
];

/// The bytes of ordinary memory left under the tightest limit, if there is one.
pub(super) fn memory_left(root: &Path) -> Option<u64> {
    least_left(root, &MEMORY, reclaimable)
}

/// The bytes of explicit huge pages left under the tightest limit, if there is one.
pub(super) fn huge_pages_left(root: &Path) -> Option<u64> {
    least_left(root, &HUGE_PAGES, |_| 0)
}

fn least_left(root: &Path, limits: &[Limit], reclaimable: fn(&Path) -> u64) -> Option<u64> {
    let left = |group: &Path, (limit, used): Limit| {
        let limit = number(&group.join(limit)).filter(|&limit| limit < UNLIMITED)?;
        let used = number(&group.join(used)).unwrap_or(0).saturating_sub(reclaimable(group));
        Some(limit.saturating_sub(used))
    };
    let groups = groups(root);
    groups.iter().flat_map(|group| limits.iter().filter_map(move |&limit| left(group, limit))).min()
}

/// File caches, such as those of tablebases, count as used but give way.
fn reclaimable(group: &Path) -> u64 {
    let stat = |name: &str| field(&group.join("memory.stat"), name);
    // In version 1, only the totals include the groups within.
    let bytes = |name| stat(&format!("total_{name}")).or_else(|| stat(name));
    ["active_file", "inactive_file", "slab_reclaimable"].into_iter().filter_map(bytes).sum()
}

/// The folders of the process's groups and their ancestors. Some may not exist: a container sees
/// its own group at the top of the mount, whatever its name outside.
fn groups(root: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    for line in memberships.lines() {
        let [_, controllers, name] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        // Version 2 names no controllers, and is mounted at `unified` if version 1 is there too.
        let mounts = if controllers.is_empty() { &["", "unified"][..] } else { &[controllers] };
        for mount in mounts.iter().map(|mount| root.join("sys/fs/cgroup").join(mount)) {
            let ancestors = Path::new(name.trim_start_matches('/')).ancestors();
            folders.extend(ancestors.map(|group| mount.join(group)));
        }
    }
    folders.retain(|folder| folder.exists());
    folders
}
