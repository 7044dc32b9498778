//! The net file, as `docs/network.md` describes it.

use std::io::Read;
use std::path::Path;

use super::{MAX_OUTPUT_BUCKETS, MAX_WIDTH, Network, NetworkError, Shape, Tensor, Weights};
use crate::sys::whole_file;

const MAGIC: [u8; 8] = *b"ROOKNNUE";
const VERSION: u32 = 3;
/// The magic, then the version, the width and the number of output buckets.
const HEADER_BYTES: usize = MAGIC.len() + 3 * size_of::<u32>();
/// The file's tensors in order, with the bytes that each value takes.
const TENSORS: [(Tensor, usize); 5] = [
    (Tensor::FeatureWeights, 2),
    (Tensor::FeatureBiases, 2),
    (Tensor::OutputWeights, 2),
    (Tensor::OutputBiases, 4),
    (Tensor::HandcraftedWeights, 2),
];

fn file_length(version: u32, shape: Shape) -> usize {
    let body = TENSORS.map(|(tensor, size)| shape.stored_range(tensor, version).len() * size);
    HEADER_BYTES + body.iter().sum::<usize>() + size_of::<u32>()
}

fn decode(bytes: &[u8]) -> i32 {
    match *bytes {
        [low, high] => i16::from_le_bytes([low, high]).into(),
        _ => i32::from_le_bytes(bytes.try_into().expect("a value has two bytes or four")),
    }
}

impl Network {
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let longest = file_length(VERSION, Shape { width: MAX_WIDTH, buckets: MAX_OUTPUT_BUCKETS });
        let mut bytes = Vec::new();
        whole_file::open(path.as_ref())?.take(longest as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?;
        let header = rest.as_chunks().0.first_chunk().ok_or(NetworkError::Length)?;
        let [version, width, buckets] = header.map(u32::from_le_bytes);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version { found: version, newest: VERSION });
        }
        let shape = Shape { width: width as usize, buckets: buckets as usize }.checked()?;
        if bytes.len() != file_length(version, shape) {
            return Err(NetworkError::Length);
        }
        let (content, checksum) = bytes.split_at(bytes.len() - size_of::<u32>());
        if checksum != crc32fast::hash(content).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }
        let (mut weights, mut body) = (Weights::zeros(shape), &content[HEADER_BYTES..]);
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
        let weights = self.weights();
        let header = [VERSION, weights.shape.width as u32, weights.shape.buckets as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        for (tensor, size) in TENSORS {
            bytes.extend(
                weights[tensor].iter().flat_map(|value| value.to_le_bytes().into_iter().take(size)),
            );
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
