//! Why a net is refused.

use std::io;

use super::Shape;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a Rookery net")]
    Foreign,
    #[error("it has format version {found}, and this build reads versions 1 to {newest}")]
    Version { found: u32, newest: u32 },
    #[error("{0} is not a supported shape")]
    Shape(Shape),
    #[error("its length does not match its shape")]
    Length,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("an output weight is out of range")]
    OutputWeight,
}
