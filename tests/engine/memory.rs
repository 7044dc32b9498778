//! How much memory can be had, on mock `/proc` and `/sys` folders.

use std::fs;

use rookery::internals::sys::{explicit_huge_bytes, ordinary_bytes};
use tempfile::TempDir;

const MB: u64 = 1 << 20;
/// How version 1 writes "no limit".
const UNLIMITED: &str = "9223372036854771712";

/// A machine with 8,000 MB available.
struct Machine(TempDir);

impl Machine {
    /// `memberships` is what `/proc/self/cgroup` says.
    fn new(memberships: &str) -> Self {
        let machine = Self(TempDir::new().unwrap());
        machine.write("proc/meminfo", "MemTotal:  16384000 kB\nMemAvailable:  8192000 kB");
        machine.write("proc/self/cgroup", memberships);
        machine
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{text}\n")).unwrap();
    }

    fn set(&self, cgroup_file: &str, megabytes: u64) {
        self.write(&format!("sys/fs/cgroup/{cgroup_file}"), &(megabytes * MB).to_string());
    }

    fn set_pool(&self, page_kilobytes: u64, free: u64, reserved: u64) {
        let pool = format!("sys/kernel/mm/hugepages/hugepages-{page_kilobytes}kB");
        for (name, pages) in [("nr", 1000), ("free", free), ("resv", reserved)] {
            self.write(&format!("{pool}/{name}_hugepages"), &pages.to_string());
        }
    }

    fn ordinary(&self, reusable: u64) -> u64 {
        ordinary_bytes(self.0.path(), reusable * MB).unwrap() / MB
    }

    fn huge(&self) -> u64 {
        explicit_huge_bytes(self.0.path()) / MB
    }
}

#[test]
fn the_tightest_limit_of_nested_groups_counts_with_all_that_is_used_under_it() {
    let machine = Machine::new("0::/slurm/job/step");
    machine.write("sys/fs/cgroup/slurm/job/step/memory.max", "max");
    machine.set("slurm/job/step/memory.current", 20);
    machine.set("slurm/other-job/memory.max", 1);
    assert_eq!(machine.ordinary(0), 8000);

    machine.set("slurm/job/memory.max", 1000);
    machine.set("slurm/job/memory.current", 700);
    assert_eq!(machine.ordinary(0), 300);
    machine.set("slurm/job/step/memory.high", 120);
    assert_eq!(machine.ordinary(0), 100);
    machine.set("slurm/job/memory.current", 1001);
    assert_eq!(machine.ordinary(0), 0);
}

#[test]
fn a_limit_beyond_the_machine_gives_no_more_memory() {
    let machine = Machine::new("0::/");
    machine.set("memory.max", 50_000);
    assert_eq!(machine.ordinary(0), 8000);
}

#[test]
fn file_caches_give_way_but_shared_memory_does_not() {
    let machine = Machine::new("0::/user.slice/no-controller.scope");
    machine.set("user.slice/memory.max", 1000);
    machine.set("user.slice/memory.current", 1000);
    let [anon, file, shmem, active, inactive] = [100, 900, 400, 200, 300].map(|size| size * MB);
    machine.write(
        "sys/fs/cgroup/user.slice/memory.stat",
        &format!(
            "anon {anon}\nfile {file}\nshmem {shmem}\ninactive_file {inactive}\nactive_file {active}"
        ),
    );
    assert_eq!(machine.ordinary(0), 500);
}

#[test]
fn version_1_groups_are_read_with_their_totals() {
    let machine = Machine::new("5:cpu,cpuacct:/\n4:memory:/job:7/step\n0::/");
    machine.write("sys/fs/cgroup/memory/job:7/step/memory.limit_in_bytes", UNLIMITED);
    machine.set("memory/job:7/memory.limit_in_bytes", 1000);
    machine.set("memory/job:7/memory.usage_in_bytes", 900);
    let stat = format!("inactive_file 0\ntotal_inactive_file {}", 250 * MB);
    machine.write("sys/fs/cgroup/memory/job:7/memory.stat", &stat);
    assert_eq!(machine.ordinary(0), 350);
}

#[test]
fn a_container_finds_its_limit_at_the_top_of_the_mount() {
    let machine = Machine::new("4:memory:/docker/0123abcd");
    machine.set("memory/memory.limit_in_bytes", 512);
    machine.set("memory/memory.usage_in_bytes", 12);
    assert_eq!(machine.ordinary(0), 500);
}

#[test]
fn the_old_table_counts_only_if_it_is_in_ordinary_memory() {
    let machine = Machine::new("0::/");
    machine.write("proc/self/status", "RssAnon:\t 4106240 kB\nHugetlbPages:\t 0 kB");
    assert_eq!(machine.ordinary(4000), 12_000);
    machine.write("proc/self/status", "RssAnon:\t 10240 kB\nHugetlbPages:\t 4096000 kB");
    assert_eq!(machine.ordinary(4000), 8010);
}

#[test]
fn a_system_that_says_nothing_sets_no_limit() {
    let empty = TempDir::new().unwrap();
    assert_eq!(ordinary_bytes(empty.path(), MB), None);
    assert_eq!(explicit_huge_bytes(empty.path()), 0);
}

#[test]
fn only_the_unpromised_part_of_the_pool_of_2_mb_pages_counts() {
    let machine = Machine::new("0::/");
    machine.set_pool(1_048_576, 1000, 0);
    for (free, reserved, megabytes) in [(1000, 0, 2000), (600, 500, 200), (600, 600, 0), (0, 0, 0)]
    {
        machine.set_pool(2048, free, reserved);
        assert_eq!(machine.huge(), megabytes, "{free} free, {reserved} reserved");
    }
}

#[test]
fn each_kind_of_hugetlb_limit_caps_the_pool() {
    for (memberships, prefix, limit, used) in [
        ("0::/pod/box", "pod/hugetlb.2MB", "max", "current"),
        ("0::/pod/box", "pod/box/hugetlb.2MB.rsvd", "max", "current"),
        ("4:memory:/\n0::/pod", "unified/pod/hugetlb.2MB", "max", "current"),
        ("7:hugetlb:/pod/box", "hugetlb/pod/hugetlb.2MB", "limit_in_bytes", "usage_in_bytes"),
        ("7:hugetlb:/pod/box", "hugetlb/hugetlb.2MB.rsvd", "limit_in_bytes", "usage_in_bytes"),
    ] {
        let (machine, limit) = (Machine::new(memberships), format!("{prefix}.{limit}"));
        machine.set_pool(2048, 1000, 0);
        machine.write(&format!("sys/fs/cgroup/{limit}"), UNLIMITED);
        assert_eq!(machine.huge(), 2000, "{limit}");
        machine.set(&limit, 0);
        assert_eq!(machine.huge(), 0, "{limit}");
        machine.set(&limit, 100);
        machine.set(&format!("{prefix}.{used}"), 90);
        assert_eq!(machine.huge(), 10, "{limit}");
    }
}
