//! The net file, as `docs/network.md` describes it.

use std::io::Read;
use std::iter;
use std::path::Path;

use super::shape::NEWEST_VERSION;
use super::{Network, NetworkError, Precision, Shape, Tensor, Weights};
use crate::sys::whole_file;

const MAGIC: [u8; 8] = *b"ROOKNNUE";
/// The first version with `Precision::FINE`.
const FINE_VERSION: u32 = 6;
/// The file's tensors in order, with the bytes that each value takes.
const TENSORS: [(Tensor, usize); 8] = [
    (Tensor::FeatureWeights, 2),
    (Tensor::FeatureBiases, 2),
    (Tensor::OutputWeights, 2),
    (Tensor::OutputBiases, 4),
    (Tensor::HandcraftedWeights, 2),
    (Tensor::HeadWeights, 2),
    (Tensor::HeadBiases, 4),
    (Tensor::HeadOutputWeights, 4),
];

/// The bytes after the header: the tensors and the checksum.
fn body_length(version: u32, shape: Shape) -> usize {
    let tensors = TENSORS.map(|(tensor, size)| shape.stored_range(tensor, version).len() * size);
    tensors.iter().sum::<usize>() + size_of::<u32>()
}

fn take_word(bytes: &mut &[u8]) -> Option<u32> {
    let word;
    (word, *bytes) = bytes.split_first_chunk()?;
    Some(u32::from_le_bytes(*word))
}

fn decode(bytes: &[u8]) -> i32 {
    match *bytes {
        [low, high] => i16::from_le_bytes([low, high]).into(),
        _ => i32::from_le_bytes(bytes.try_into().expect("a value has two bytes or four")),
    }
}

impl Network {
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let header = Shape::LARGEST.header(NEWEST_VERSION);
        let longest =
            MAGIC.len() + size_of_val(&*header) + body_length(NEWEST_VERSION, Shape::LARGEST);
        let mut bytes = Vec::new();
        whole_file::open(path.as_ref())?.take(longest as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut body = bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?;
        let (version, shape) = Shape::read_header(&mut iter::from_fn(|| take_word(&mut body)))?;
        if body.len() != body_length(version, shape) {
            return Err(NetworkError::Length);
        }
        let (content, checksum) = bytes.split_at(bytes.len() - size_of::<u32>());
        if checksum != crc32fast::hash(content).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }
        let precision = if version >= FINE_VERSION { Precision::FINE } else { Precision::COARSE };
        let mut weights = Weights::zeros(shape, precision);
        for (tensor, size) in TENSORS {
            let values = &mut weights.values[shape.stored_range(tensor, version)];
            let stored;
            (stored, body) = body.split_at(values.len() * size);
            values
                .iter_mut()
                .zip(stored.chunks_exact(size))
                .for_each(|(value, bytes)| *value = decode(bytes));
        }
        Self::new(&weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights { shape, precision, values } = self.weights();
        let version =
            if precision == Precision::FINE { FINE_VERSION } else { shape.version_for(&values) };
        let mut bytes = MAGIC.to_vec();
        bytes.extend(shape.header(version).into_iter().flat_map(u32::to_le_bytes));
        for (tensor, size) in TENSORS {
            let stored = &values[shape.stored_range(tensor, version)];
            bytes
                .extend(stored.iter().flat_map(|value| value.to_le_bytes().into_iter().take(size)));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
