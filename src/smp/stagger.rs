//! Depth staggering, and the other ways in which helpers differ, so that they search different trees.

use crate::params;
use crate::score::Score;
use crate::search::Variation;

/// Repeats for any number of helpers. Those that are level with the main thread share its work;
/// those ahead leave deeper entries in the TT before it gets there.
const DEPTH_OFFSETS: [i32; 8] = [1, 0, 0, 1, 0, 2, 0, 1];
/// The three lengths have no common factor, so few helpers are alike.
const WINDOW_OFFSETS: [Score; 5] = [1, 3, 2, 5, 4];
/// In 1024ths of a ply: enough to tip a few reductions over a whole ply.
const LMR_OFFSETS: [i32; 7] = [0, 48, -48, 96, -96, 24, -24];

/// How helper `index`, counted from 1, differs from the main thread.
pub fn variation(index: usize) -> Variation {
    let pick =
        |offsets: &[i32], is_on| if is_on { offsets[(index - 1) % offsets.len()] } else { 0 };
    Variation {
        depth: pick(&DEPTH_OFFSETS, params::use_depth_staggering()),
        window: pick(&WINDOW_OFFSETS, params::use_thread_variation()),
        lmr: pick(&LMR_OFFSETS, params::use_thread_variation()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_of_the_first_threads_search_alike() {
        let all: Vec<_> = (1..32).map(variation).chain([Variation::default()]).collect();
        assert!(all.iter().enumerate().all(|(index, one)| !all[..index].contains(one)));
    }
}
