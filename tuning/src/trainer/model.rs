//! The net in floating point, and its way to and from the engine's integers.

use std::ops::Range;
use std::path::Path;

use aligned_vec::{AVec, ConstAlign};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
pub use rookery::internals::eval::nnue::Shape;
use rookery::internals::eval::nnue::{FEATURES, MAX_OUTPUT_WEIGHT, Network, QB, Tensor, Weights};

use crate::files;

/// The hidden biases are stored as one more input, which is always on.
pub const BIAS_ROW: usize = FEATURES;
/// Keeps the 32 piece-square inputs of a position within the engine's 16-bit lanes. With the
/// hand-crafted ones the sum could wrap, but only if most were near the limit with one sign.
pub const INPUT_WEIGHT_LIMIT: f32 = 1.98;
pub const OUTPUT_WEIGHT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / QB as f32;
const MAGIC: [u8; 4] = *b"RKFW";
const VERSION: u32 = 3;

/// All weights of a net, or their gradients, in one run of memory that vectors can load.
pub type Parameters = AVec<f32, ConstAlign<64>>;

pub fn zeros(shape: Shape) -> Parameters {
    AVec::from_iter(64, std::iter::repeat_n(0.0, shape.parameter_count()))
}

/// What 1.0 is for each parameter when quantised.
fn scales(shape: Shape) -> impl Iterator<Item = f32> {
    Tensor::ALL
        .into_iter()
        .flat_map(move |tensor| shape.range(tensor).map(move |_| tensor.scale() as f32))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    pub parameters: Parameters,
}

impl Model {
    /// A net that scores everything as level, with random hidden units ready to learn.
    pub fn untrained(shape: Shape, rng: &mut Rng) -> Self {
        let mut parameters = zeros(shape);
        parameters[shape.range(Tensor::FeatureWeights)].fill_with(|| 0.1 * (rng.f32() - 0.5));
        // Units start switched on: one that never fires gets no gradient.
        parameters[shape.range(Tensor::FeatureBiases)].fill(0.1);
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
        for (bucket, bias) in
            grown.parameters[shape.range(Tensor::OutputBiases)].iter_mut().enumerate()
        {
            *bias = self.parameters[old.range(Tensor::OutputBiases)][old_bucket(bucket)];
        }
        grown.parameters[shape.range(Tensor::HandcraftedWeights)]
            .copy_from_slice(&self.parameters[old.range(Tensor::HandcraftedWeights)]);
        Ok(grown)
    }

    pub fn quantised(&self) -> Result<Network> {
        let scaled = self.parameters.iter().zip(scales(self.shape));
        let values = scaled.map(|(weight, scale)| (weight * scale).round() as i32).collect();
        Ok(Network::new(&Weights { shape: self.shape, values })?)
    }

    pub fn from_network(network: &Network) -> Self {
        let Weights { shape, values } = network.weights();
        let parameters =
            values.into_iter().zip(scales(shape)).map(|(value, scale)| value as f32 / scale);
        Self { shape, parameters: AVec::from_iter(64, parameters) }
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
        let shape = shape.checked().context(DAMAGED)?;
        // The versions go in step with those of nets.
        let stored = Tensor::ALL.map(|tensor| shape.stored_range(tensor, version));
        ensure!(words.len() == stored.iter().map(Range::len).sum::<usize>(), DAMAGED);
        let mut parameters = zeros(shape);
        for (index, word) in stored.into_iter().flatten().zip(words) {
            parameters[index] = f32::from_bits(word);
        }
        Ok(Self { shape, parameters })
    }
}
