//! NUMA nodes and processor groups, by calls that Windows has had since version 7.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::{io, ptr};

use windows_sys::Win32::System::Kernel::PROCESSOR_NUMBER;
use windows_sys::Win32::System::SystemInformation::GROUP_AFFINITY;
use windows_sys::Win32::System::Threading::{
    GetActiveProcessorCount, GetActiveProcessorGroupCount, GetCurrentThread,
    GetNumaProcessorNodeEx, GetThreadGroupAffinity, SetThreadGroupAffinity,
};

use super::PROCESSOR_GROUP_SIZE as GROUP_SIZE;

/// A node that spans processor groups counts as one node for each.
pub fn nodes() -> io::Result<Vec<Vec<usize>>> {
    let mut nodes = BTreeMap::<(u16, usize), Vec<usize>>::new();
    for processor in allowed_processors()? {
        nodes.entry((node_of(processor), processor / GROUP_SIZE)).or_default().push(processor);
    }
    Ok(nodes.into_values().collect())
}

/// A thread starts with all of one group. If it has less, the user has set an affinity.
fn allowed_processors() -> io::Result<Vec<usize>> {
    let mut affinity = GROUP_AFFINITY::default();
    // SAFETY: the handle is the calling thread's, and `affinity` outlives the call.
    if unsafe { GetThreadGroupAffinity(GetCurrentThread(), &mut affinity) } == 0 {
        return Err(io::Error::last_os_error());
    }
    let is_allowed = |processor: &usize| affinity.Mask & bit(*processor) != 0;
    if !processors_of(affinity.Group).all(|processor| is_allowed(&processor)) {
        return Ok(processors_of(affinity.Group).filter(is_allowed).collect());
    }
    // SAFETY: it takes no arguments.
    Ok((0..unsafe { GetActiveProcessorGroupCount() }).flat_map(processors_of).collect())
}

fn processors_of(group: u16) -> impl Iterator<Item = usize> {
    // SAFETY: any number is allowed; a group that does not exist has no processors.
    let count = unsafe { GetActiveProcessorCount(group) };
    (usize::from(group) * GROUP_SIZE..).take(count as usize)
}

fn bit(processor: usize) -> usize {
    1_usize.unbounded_shl((processor % GROUP_SIZE) as u32)
}

/// Processors whose node is unknown get the same number.
fn node_of(processor: usize) -> u16 {
    let (group, number) = ((processor / GROUP_SIZE) as u16, (processor % GROUP_SIZE) as u8);
    let (processor, mut node) = (PROCESSOR_NUMBER { Group: group, Number: number, Reserved: 0 }, 0);
    // SAFETY: both pointers are to locals that outlive the call.
    unsafe { GetNumaProcessorNodeEx(&processor, &mut node) };
    node
}

/// The processors must be of one group.
pub fn bind(processors: &[usize]) -> io::Result<()> {
    let affinity = GROUP_AFFINITY {
        Mask: processors.iter().fold(0, |mask, &processor| mask | bit(processor)),
        Group: (processors[0] / GROUP_SIZE) as u16,
        ..GROUP_AFFINITY::default()
    };
    // SAFETY: the handle is the calling thread's, and the old affinity need not be asked for.
    match unsafe { SetThreadGroupAffinity(GetCurrentThread(), &affinity, ptr::null_mut()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
