//! NUMA placement: which processors each thread may run on.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::{fmt, io};

use crate::sys::numa;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum NumaPolicy {
    /// Binds to the machine's nodes, if the threads do not fit one.
    #[default]
    Auto,
    None,
    /// Always binds, to these groups of processors.
    Groups(Vec<Vec<usize>>),
}

/// Threads that run on the same processors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// `None` leaves the choice to the system.
    pub processors: Option<Vec<usize>>,
    pub threads: usize,
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |run: &[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let runs = self.processors.iter().flat_map(|all| all.chunk_by(|a, b| a + 1 == *b));
        write!(
            f,
            "{} to processors {}",
            self.threads,
            runs.map(describe).collect::<Vec<_>>().join(",")
        )
    }
}

impl FromStr for NumaPolicy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut seen = BTreeSet::new();
        let mut parse_group = |group: &str| {
            let mut processors = Vec::new();
            for range in group.split(',') {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let range = match [first, last].map(|number| number.trim().parse::<u16>()) {
                    [Ok(first), Ok(last)] if first <= last => usize::from(first)..=last.into(),
                    _ => return Err("it takes auto, none, or groups such as 0-63:64-127".into()),
                };
                if let Some(repeated) = range.clone().find(|&processor| !seen.insert(processor)) {
                    return Err(format!("processor {repeated} is named twice"));
                }
                processors.extend(range);
            }
            processors.sort_unstable();
            Ok(processors)
        };
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "none" => Ok(Self::None),
            groups => {
                groups.split(':').map(&mut parse_group).collect::<Result<_, _>>().map(Self::Groups)
            }
        }
    }
}

impl NumaPolicy {
    /// The groups that `threads` form on this machine. None of them is empty.
    pub fn place(&self, threads: usize) -> io::Result<Vec<Group>> {
        let nodes = match self {
            Self::Groups(_) => numa::nodes()?,
            // A machine that cannot be described is left to its scheduler.
            Self::Auto if threads > 1 => numa::nodes().unwrap_or_default(),
            Self::Auto | Self::None => Vec::new(),
        };
        self.place_on(&nodes, numa::PROCESSOR_GROUP_SIZE, threads)
            .ok_or_else(|| io::Error::other("this process may use none of those processors"))
    }

    fn place_on(
        &self,
        nodes: &[Vec<usize>],
        processor_group_size: usize,
        threads: usize,
    ) -> Option<Vec<Group>> {
        match self {
            // Engines that fit one node would all pick the same one, and leave the others idle.
            Self::Auto if nodes.len() > 1 && nodes.iter().all(|node| node.len() < threads) => {
                spread(nodes, threads)
            }
            Self::Auto | Self::None => Some(vec![Group { processors: None, threads }]),
            Self::Groups(groups) => {
                let allowed: BTreeSet<&usize> = nodes.iter().flatten().collect();
                let mut usable = Vec::new();
                for mut group in groups.iter().cloned() {
                    group.retain(|processor| allowed.contains(processor));
                    let parts =
                        group.chunk_by(|a, b| a / processor_group_size == b / processor_group_size);
                    usable.extend(parts.map(<[usize]>::to_vec));
                }
                spread(&usable, threads)
            }
        }
    }
}

/// Each thread goes where it makes the fewest threads for each processor.
fn spread(nodes: &[Vec<usize>], threads: usize) -> Option<Vec<Group>> {
    let mut counts = vec![0; nodes.len()];
    for _ in 0..threads {
        let load = |node: usize| (counts[node] + 1) as f64 / nodes[node].len() as f64;
        let lightest = (0..nodes.len()).min_by(|&a, &b| load(a).total_cmp(&load(b)))?;
        counts[lightest] += 1;
    }
    let used = nodes.iter().zip(counts).filter(|&(_, threads)| threads > 0);
    Some(used.map(|(node, threads)| Group { processors: Some(node.clone()), threads }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(text: &str) -> Vec<Vec<usize>> {
        let Ok(NumaPolicy::Groups(groups)) = text.parse() else { panic!("{text}") };
        groups
    }

    fn place(policy: &str, machine: &str, threads: usize) -> Option<Vec<Group>> {
        policy.parse::<NumaPolicy>().unwrap().place_on(&groups(machine), usize::MAX, threads)
    }

    fn bound(processors: &str, threads: &[usize]) -> Option<Vec<Group>> {
        let group = |(processors, &threads)| Group { processors: Some(processors), threads };
        Some(groups(processors).into_iter().zip(threads).map(group).collect())
    }

    #[test]
    fn groups_are_read_and_bad_ones_refused() {
        assert_eq!(groups("8, 0-2:4-5"), [vec![0, 1, 2, 8], vec![4, 5]]);
        assert_eq!(bound("8,0-2,4-5", &[3]).unwrap()[0].to_string(), "3 to processors 0-2,4-5,8");
        assert_eq!("NONE".parse(), Ok(NumaPolicy::None));
        for bad in ["", "0:", "3-1", "1-2-3", "-1", "0-99999999999", "0-3:3", "1,1", "both"] {
            assert!(bad.parse::<NumaPolicy>().is_err(), "{bad}");
        }
    }

    #[test]
    fn threads_that_fit_one_node_are_not_bound() {
        for (policy, machine, threads) in [
            ("auto", "0-63:64-127", 64),
            ("auto", "0-7", 256),
            ("auto", "0-3:4-35", 32),
            ("none", "0-63:64-127", 128),
        ] {
            assert_eq!(
                place(policy, machine, threads),
                Some(vec![Group { processors: None, threads }])
            );
        }
    }

    #[test]
    fn more_threads_fill_the_nodes_in_proportion() {
        for (machine, threads) in [
            ("0-63:64-127", &[33, 32][..]),
            ("0-15,32-47:16-31,48-63", &[32, 32]),
            ("0-7:8-31", &[7, 21]),
            ("0-1:2-3:4-5:6-7", &[256; 4]),
        ] {
            assert_eq!(place("auto", machine, threads.iter().sum()), bound(machine, threads));
        }
    }

    #[test]
    fn given_groups_always_bind_and_keep_within_the_affinity() {
        assert_eq!(place("0-3:4-7", "0-7", 1), bound("0-3", &[1]));
        assert_eq!(place("0-3:4-7:8-11", "2-5", 4), bound("2-3:4-5", &[2, 2]));
        assert_eq!(place("8-11", "0-7", 4), None);
    }

    #[test]
    fn a_given_group_is_split_between_processor_groups() {
        let policy = NumaPolicy::Groups(groups("0-127"));
        assert_eq!(
            policy.place_on(&groups("0-47:64-111"), 64, 96),
            bound("0-47:64-111", &[48, 48])
        );
    }
}
