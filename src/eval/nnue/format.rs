//! The net file, as `docs/network.md` describes it.

use std::io::{self, Read};
use std::path::Path;

use super::motifs::MOTIFS_OF_VERSION_2;
use super::network::check_shape;
use super::{
    FEATURES, MAX_OUTPUT_BUCKETS, MAX_WIDTH, MOTIF_UNITS, MOTIF_WEIGHTS, Network, Weights,
};
use crate::whole_file;

const MAGIC: [u8; 8] = *b"ROOKNNUE";
const VERSION: u32 = 3;
/// The magic, then the version, the width and the number of output buckets.
const HEADER_BYTES: usize = MAGIC.len() + 3 * size_of::<u32>();

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a Rookery net")]
    Foreign,
    #[error("it has format version {0}, and this build reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("width {width} with {output_buckets} output buckets is not a supported shape")]
    Shape { width: usize, output_buckets: usize },
    #[error("its length does not match its shape")]
    Length,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("an output weight is out of range")]
    OutputWeight,
}

/// Earlier versions lack the last motifs, which is the same as weights of zero.
pub const fn stored_motif_weights(version: u32) -> usize {
    match version {
        1 => 0,
        2 => MOTIFS_OF_VERSION_2 * 2 * MOTIF_UNITS,
        _ => MOTIF_WEIGHTS,
    }
}

const fn file_length(version: u32, width: usize, buckets: usize) -> usize {
    let short_values = (FEATURES + 1 + 2 * buckets) * width + stored_motif_weights(version);
    HEADER_BYTES + short_values * size_of::<i16>() + buckets * size_of::<i32>() + size_of::<u32>()
}

/// Takes `count` numbers off the front of bytes that are known to hold them.
fn take<T, const N: usize>(bytes: &mut &[u8], count: usize, decode: fn([u8; N]) -> T) -> Vec<T> {
    let (front, rest) = bytes.split_at(count * N);
    *bytes = rest;
    front.as_chunks().0.iter().map(|&chunk| decode(chunk)).collect()
}

impl Network {
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let longest = file_length(VERSION, MAX_WIDTH, MAX_OUTPUT_BUCKETS) as u64;
        let mut bytes = Vec::new();
        whole_file::open(path.as_ref())?.take(longest + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?;
        if bytes.len() < HEADER_BYTES {
            return Err(NetworkError::Length);
        }
        let header = take(&mut rest, 3, u32::from_le_bytes);
        let (version, width, output_buckets) = (header[0], header[1] as usize, header[2] as usize);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        check_shape(width, output_buckets)?;
        if bytes.len() != file_length(version, width, output_buckets) {
            return Err(NetworkError::Length);
        }
        let mut weights = Weights {
            width,
            output_buckets,
            feature_weights: take(&mut rest, FEATURES * width, i16::from_le_bytes),
            feature_biases: take(&mut rest, width, i16::from_le_bytes),
            output_weights: take(&mut rest, output_buckets * 2 * width, i16::from_le_bytes),
            output_biases: take(&mut rest, output_buckets, i32::from_le_bytes),
            motif_weights: take(&mut rest, stored_motif_weights(version), i16::from_le_bytes),
        };
        weights.motif_weights.resize(MOTIF_WEIGHTS, 0);
        if rest != crc32fast::hash(&bytes[..bytes.len() - rest.len()]).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }
        Self::new(weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights();
        let header = [VERSION, weights.width as u32, weights.output_buckets as u32];
        let short_values =
            [weights.feature_weights, weights.feature_biases, weights.output_weights];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(short_values.into_iter().flatten().flat_map(i16::to_le_bytes));
        bytes.extend(weights.output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(weights.motif_weights.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
