//! NUMA nodes from sysfs, and affinity from the scheduler.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub fn nodes() -> io::Result<Vec<Vec<usize>>> {
    let allowed = sched_getaffinity(None)?;
    let processors = (0..CpuSet::MAX_CPU).filter(|&processor| allowed.is_set(processor));
    Ok(by_node(Path::new("/sys/devices/system/cpu"), processors))
}

/// A processor's folder holds a link such as `node1`, unless the kernel knows no nodes.
fn by_node(folder: &Path, processors: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let node_of = |processor| {
        let mut entries = fs::read_dir(folder.join(format!("cpu{processor}"))).ok()?.flatten();
        entries.find_map(|entry| entry.file_name().to_str()?.strip_prefix("node")?.parse().ok())
    };
    let mut nodes = BTreeMap::<Option<u32>, Vec<usize>>::new();
    processors.for_each(|processor| nodes.entry(node_of(processor)).or_default().push(processor));
    nodes.into_values().collect()
}

pub fn bind(processors: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    processors.iter().for_each(|&processor| set.set(processor));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowed_processors_are_sorted_into_their_nodes() {
        let sysfs = tempfile::tempdir().unwrap();
        assert_eq!(by_node(sysfs.path(), 0..3), [[0, 1, 2]]);
        for (processor, node) in [0, 10, 0, 10, 2, 2].into_iter().enumerate() {
            for entry in ["topology".to_owned(), format!("node{node}")] {
                fs::create_dir_all(sysfs.path().join(format!("cpu{processor}/{entry}"))).unwrap();
            }
        }
        assert_eq!(by_node(sysfs.path(), 0..6), [[0, 2], [4, 5], [1, 3]]);
        assert_eq!(by_node(sysfs.path(), 1..4), [vec![2], vec![1, 3]]);
    }
}
