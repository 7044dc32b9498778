//! Shuffles any amount of data in bounded memory: blocks of the files are read in random order
//! until a buffer is full, and the buffer is then shuffled sample by sample, or tree by tree.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;

use super::Recipe;
use super::sample::Sample;
use super::targets::Targets;
use super::trees::trees;
use crate::data::file::{self, Block};

/// One game in this many is never trained on.
const HELD_OUT_ONE_IN: u32 = 64;
const MAX_HELD_OUT_SAMPLES: usize = 1 << 19;
const BLOCKS_READ_AT_ONCE: usize = 16;

pub struct Shuffler<'a> {
    /// The shuffled buffer.
    pub samples: Vec<Sample>,
    /// Samples of the held-out games met so far.
    pub held_out: Vec<Sample>,
    blocks: Vec<Block>,
    /// Indices of blocks, for all epochs.
    order: Vec<usize>,
    next: usize,
    /// Where in `order` this process has been through all the data once.
    first_pass_end: usize,
    capacity: usize,
    keeps_trees: bool,
    targets: &'a Targets,
    rng: Rng,
}

impl<'a> Shuffler<'a> {
    pub fn new(sources: &[PathBuf], recipe: &'a Recipe, mut rng: Rng) -> Result<Self> {
        let blocks = file::blocks(sources)?;
        let mut epoch: Vec<usize> = (0..blocks.len()).collect();
        let mut order = Vec::new();
        for _ in 0..recipe.epochs.ceil() as usize {
            rng.shuffle(&mut epoch);
            order.extend(&epoch);
        }
        order.truncate((blocks.len() as f64 * recipe.epochs).ceil() as usize);
        let keeps_trees = recipe.shared_error > 0.0;
        // Shuffling trees copies them.
        let copies = if keeps_trees { 2 } else { 1 };
        Ok(Self {
            samples: Vec::new(),
            held_out: Vec::new(),
            first_pass_end: blocks.len(),
            blocks,
            order,
            next: 0,
            capacity: (recipe.memory << 20) / (copies * size_of::<Sample>()),
            keeps_trees,
            targets: &recipe.targets,
            rng,
        })
    }

    /// Leaves out the first `share` of the run.
    pub fn skip_to(&mut self, share: f64) {
        self.next = (self.order.len() as f64 * share) as usize;
        self.first_pass_end += self.next;
    }

    /// Fills the buffer again, and returns the stretch of the whole run, within 0 to 1, that it
    /// now holds.
    pub fn refill(&mut self) -> Result<Option<Range<f64>>> {
        let start = self.next;
        // A buffer ends with its epoch, or a sample could come twice in one batch.
        let epoch_end = (start + 1).next_multiple_of(self.blocks.len().max(1));
        let end = epoch_end.min(self.order.len());
        self.samples.clear();
        while self.next < end && self.samples.len() < self.capacity {
            let group = &self.order[self.next..end.min(self.next + BLOCKS_READ_AT_ONCE)];
            let loaded = group.par_iter().map(|&index| load(&self.blocks[index], self.targets));
            for (training, held_out) in loaded.collect::<Result<Vec<_>>>()? {
                self.samples.extend(training);
                if self.next < self.first_pass_end && self.held_out.len() < MAX_HELD_OUT_SAMPLES {
                    self.held_out.extend(held_out);
                }
                self.next += 1;
            }
        }
        self.shuffle();
        let share = |index: usize| index as f64 / self.order.len() as f64;
        Ok((self.next > start).then(|| share(start)..share(self.next)))
    }

    fn shuffle(&mut self) {
        if !self.keeps_trees {
            return self.rng.shuffle(&mut self.samples);
        }
        let mut trees: Vec<_> = trees(&self.samples).collect();
        self.rng.shuffle(&mut trees);
        self.samples = trees.concat();
    }
}

/// A block's training samples and its held-out ones.
fn load(block: &Block, targets: &Targets) -> Result<(Vec<Sample>, Vec<Sample>)> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for game in block.games()? {
        let is_held_out = game.checksum.is_multiple_of(HELD_OUT_ONE_IN);
        let samples = if is_held_out { &mut held_out } else { &mut training };
        targets.add_samples(&game.record, samples)?;
    }
    Ok((training, held_out))
}
