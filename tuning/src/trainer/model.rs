//! The net in floating point, and its way to and from the engine's integers.

use std::ops::Range;
use std::path::Path;

use aligned_vec::{AVec, ConstAlign};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use rookery::internals::eval::nnue::{
    self, FEATURES, MAX_OUTPUT_BUCKETS, MAX_WIDTH, MOTIF_WEIGHTS, Network, WIDTH_STEP, Weights,
};

use crate::files;

/// The hidden biases are stored as one more input, which is always on.
pub const BIAS_ROW: usize = FEATURES;
/// Keeps the sum of a position's inputs within the engine's 16-bit lanes.
pub const INPUT_WEIGHT_LIMIT: f32 = 1.98;
pub const OUTPUT_WEIGHT_LIMIT: f32 = nnue::MAX_OUTPUT_WEIGHT as f32 / OUTPUT_SCALE;
const INPUT_SCALE: f32 = nnue::HIDDEN_SCALE as f32;
const OUTPUT_SCALE: f32 = nnue::OUTPUT_SCALE as f32;
const MAGIC: [u8; 4] = *b"RKFW";
const VERSION: u32 = 3;

/// All weights of a net, or their gradients, in one run of memory that vectors can load.
pub type Parameters = AVec<f32, ConstAlign<64>>;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Shape {
    pub width: usize,
    pub buckets: usize,
}

impl Shape {
    pub fn feature_weights(self) -> Range<usize> {
        0..FEATURES * self.width
    }

    pub fn feature_biases(self) -> Range<usize> {
        FEATURES * self.width..(FEATURES + 1) * self.width
    }

    /// For each bucket, the mover's half and then the enemy's.
    pub fn output_weights(self) -> Range<usize> {
        let start = self.feature_biases().end;
        start..start + self.buckets * 2 * self.width
    }

    /// For each motif, its owner's units and then the enemy's.
    pub fn motif_weights(self) -> Range<usize> {
        let start = self.output_weights().end;
        start..start + MOTIF_WEIGHTS
    }

    pub fn output_biases(self) -> Range<usize> {
        let start = self.motif_weights().end;
        start..start + self.buckets
    }

    pub fn parameter_count(self) -> usize {
        self.output_biases().end
    }

    pub fn zeros(self) -> Parameters {
        AVec::from_iter(64, std::iter::repeat_n(0.0, self.parameter_count()))
    }

    pub fn bucket(self, piece_count: usize) -> usize {
        nnue::output_bucket(piece_count, self.buckets)
    }

    fn is_valid(self) -> bool {
        (WIDTH_STEP..=MAX_WIDTH).contains(&self.width)
            && self.width.is_multiple_of(WIDTH_STEP)
            && (1..=MAX_OUTPUT_BUCKETS).contains(&self.buckets)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    pub parameters: Parameters,
}

impl Model {
    /// A net that scores everything as level, with random hidden units ready to learn.
    pub fn untrained(shape: Shape, rng: &mut Rng) -> Self {
        let mut parameters = shape.zeros();
        parameters[shape.feature_weights()].fill_with(|| 0.1 * (rng.f32() - 0.5));
        // Units start switched on: one that never fires gets no gradient.
        parameters[shape.feature_biases()].fill(0.1);
        Self { shape, parameters }
    }

    /// A larger net that computes the same function, exactly so if each new bucket lies within
    /// an old one.
    pub fn grown(&self, shape: Shape, rng: &mut Rng) -> Result<Self> {
        let old = self.shape;
        ensure!(shape.width >= old.width, "a net of width {} cannot be narrowed", old.width);
        ensure!(shape.buckets >= old.buckets, "a net's {} buckets cannot be merged", old.buckets);
        let mut grown = Self::untrained(shape, rng);
        let mut copy_row = |from: usize, to: usize| {
            let row = &self.parameters[from * old.width..][..old.width];
            grown.parameters[to * shape.width..][..old.width].copy_from_slice(row);
        };
        let old_bucket = |bucket: usize| (2 * bucket + 1) * old.buckets / (2 * shape.buckets);
        for row in 0..=BIAS_ROW {
            copy_row(row, row);
        }
        for half in 0..2 * shape.buckets {
            copy_row(BIAS_ROW + 1 + 2 * old_bucket(half / 2) + half % 2, BIAS_ROW + 1 + half);
        }
        for (bucket, bias) in grown.parameters[shape.output_biases()].iter_mut().enumerate() {
            *bias = self.parameters[old.output_biases()][old_bucket(bucket)];
        }
        grown.parameters[shape.motif_weights()]
            .copy_from_slice(&self.parameters[old.motif_weights()]);
        Ok(grown)
    }

    pub fn quantised(&self) -> Result<Network> {
        let scaled = |range: Range<usize>, scale: f32| {
            self.parameters[range].iter().map(move |weight| (weight * scale).round() as i32)
        };
        let short = |range, scale| scaled(range, scale).map(|weight| weight as i16).collect();
        let shape = self.shape;
        Ok(Network::new(Weights {
            width: shape.width,
            output_buckets: shape.buckets,
            feature_weights: short(shape.feature_weights(), INPUT_SCALE),
            feature_biases: short(shape.feature_biases(), INPUT_SCALE),
            output_weights: short(shape.output_weights(), OUTPUT_SCALE),
            output_biases: scaled(shape.output_biases(), INPUT_SCALE * OUTPUT_SCALE).collect(),
            motif_weights: short(shape.motif_weights(), INPUT_SCALE),
        })?)
    }

    pub fn from_network(network: &Network) -> Self {
        let weights = network.weights();
        let inputs = weights.feature_weights.iter().chain(&weights.feature_biases);
        let parameters = (inputs.map(|&weight| f32::from(weight) / INPUT_SCALE))
            .chain(weights.output_weights.iter().map(|&weight| f32::from(weight) / OUTPUT_SCALE))
            .chain(weights.motif_weights.iter().map(|&weight| f32::from(weight) / INPUT_SCALE))
            .chain(weights.output_biases.iter().map(|&b| b as f32 / (INPUT_SCALE * OUTPUT_SCALE)));
        Self {
            shape: Shape { width: weights.width, buckets: weights.output_buckets },
            parameters: AVec::from_iter(64, parameters),
        }
    }

    /// Reads float weights or an engine's net.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        Self::from_bytes(&bytes).with_context(|| format!("cannot load {}", path.display()))
    }

    /// Magic, version, width, buckets, the parameters and a checksum, as little-endian words.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [VERSION, self.shape.width as u32, self.shape.buckets as u32];
        let words = header.into_iter().chain(self.parameters.iter().map(|weight| weight.to_bits()));
        let mut bytes: Vec<u8> =
            MAGIC.into_iter().chain(words.flat_map(u32::to_le_bytes)).collect();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "the weights are damaged";
        if !bytes.starts_with(&MAGIC) {
            return Ok(Self::from_network(&Network::from_bytes(bytes)?));
        }
        let (body, &checksum) = bytes.split_last_chunk().context(DAMAGED)?;
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(checksum), DAMAGED);
        let mut words = body.as_chunks().0.iter().skip(1).map(|&word| u32::from_le_bytes(word));
        let mut next = || words.next().context(DAMAGED);
        let version = next()?;
        ensure!(
            (1..=VERSION).contains(&version),
            "their format {version} needs a newer rookery-tuning"
        );
        let shape = Shape { width: next()? as usize, buckets: next()? as usize };
        // The versions go in step with those of nets.
        let missing = MOTIF_WEIGHTS - nnue::stored_motif_weights(version);
        ensure!(shape.is_valid() && words.len() + missing == shape.parameter_count(), DAMAGED);
        let mut parameters: Vec<f32> = words.map(f32::from_bits).collect();
        let gap = shape.motif_weights().end - missing;
        parameters.splice(gap..gap, std::iter::repeat_n(0.0, missing));
        Ok(Self { shape, parameters: AVec::from_slice(64, &parameters) })
    }
}
