//! The net in floating point, and its way to and from the engine's integers.

use std::ops::Range;
use std::path::Path;

use aligned_vec::{AVec, ConstAlign};
use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
pub use rookery::internals::eval::nnue::Shape;
use rookery::internals::eval::nnue::{
    MAX_OUTPUT_WEIGHT, Network, NetworkError, Precision, QB, Tensor, Weights,
};

use crate::files;

/// Keeps the 32 piece-square inputs of a position within the engine's 16-bit lanes. The sum of
/// the hand-crafted ones could wrap, but only if over 16 were near the limit with one sign.
pub const INPUT_WEIGHT_LIMIT: f32 = 1.98;
pub const OUTPUT_WEIGHT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / QB as f32;
const MAGIC: [u8; 4] = *b"RKFW";

/// All weights of a net, or their gradients, in one run of memory that vectors can load.
pub type Parameters = AVec<f32, ConstAlign<64>>;

pub fn zeros(shape: Shape) -> Parameters {
    AVec::from_iter(64, std::iter::repeat_n(0.0, shape.parameter_count()))
}

/// What 1.0 is for each parameter when quantised.
fn scales(shape: Shape, precision: Precision) -> impl Iterator<Item = f32> {
    Tensor::ALL
        .into_iter()
        .flat_map(move |tensor| shape.range(tensor).map(move |_| tensor.scale(precision) as f32))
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
        parameters[shape.range(Tensor::HeadWeights)].fill_with(|| 0.5 * (rng.f32() - 0.5));
        parameters[shape.range(Tensor::HeadBiases)].fill(0.3);
        Self { shape, parameters }
    }

    /// Moves each weight `share` of the way to that of `other`, which has the same shape.
    pub fn move_towards(&mut self, other: &Self, share: f32) {
        assert_eq!(self.shape, other.shape);
        for (weight, other) in self.parameters.iter_mut().zip(other.parameters.iter()) {
            *weight += share * (other - *weight);
        }
    }

    pub fn quantised(&self) -> Result<Network> {
        let shape = self.shape;
        // Weights that older engines can play are rounded as those expect.
        let is_for_older_engines = shape.version_for(&self.parameters) < 5;
        let precision = if is_for_older_engines { Precision::COARSE } else { Precision::FINE };
        let scaled = self.parameters.iter().zip(scales(shape, precision));
        let values = scaled.map(|(weight, scale)| (weight * scale).round() as i32).collect();
        Ok(Network::new(&Weights { shape, precision, values })?)
    }

    pub fn from_network(network: &Network) -> Self {
        let Weights { shape, precision, values } = network.weights();
        let scaled = values.into_iter().zip(scales(shape, precision));
        let parameters = scaled.map(|(value, scale)| value as f32 / scale);
        Self { shape, parameters: AVec::from_iter(64, parameters) }
    }

    /// Reads float weights or an engine's net.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        Self::from_bytes(&bytes).with_context(|| format!("cannot load {}", path.display()))
    }

    /// Magic, version, shape, the parameters and a checksum, as little-endian words.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = self.shape.version_for(&self.parameters);
        let stored = Tensor::ALL.map(|tensor| self.shape.stored_range(tensor, version));
        let weights = stored.into_iter().flatten().map(|index| self.parameters[index].to_bits());
        let words = self.shape.header(version).into_iter().chain(weights);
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
        let (version, shape) = match Shape::read_header(&mut words) {
            Err(NetworkError::Version { found, .. }) => {
                bail!("their format {found} needs a newer rookery-tuning")
            }
            header => header.context(DAMAGED)?,
        };
        let stored = Tensor::ALL.map(|tensor| shape.stored_range(tensor, version));
        ensure!(words.len() == stored.iter().map(Range::len).sum::<usize>(), DAMAGED);
        let mut parameters = zeros(shape);
        for (index, word) in stored.into_iter().flatten().zip(words) {
            parameters[index] = f32::from_bits(word);
        }
        Ok(Self { shape, parameters })
    }
}
