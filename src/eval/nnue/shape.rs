//! A net's architecture, and how a file's header names it.

use std::fmt;

use super::NetworkError;
use super::features::MAX_KING_BUCKETS;

pub const WIDTH_STEP: usize = 32;
pub const MAX_WIDTH: usize = 4096;
pub const MAX_OUTPUT_BUCKETS: usize = 8;
pub const MAX_HANDCRAFTED_UNITS: usize = 128;
pub const HEAD_STEP: usize = 8;
pub const MAX_HEAD: usize = 32;
/// Of nets and of float weights, which go in step. Floats have no need of 6, which only rounds less.
pub(super) const NEWEST_VERSION: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Hidden units for each perspective.
    pub width: usize,
    /// Output buckets, by piece count.
    pub buckets: usize,
    pub king_buckets: usize,
    /// Hand-crafted features feed only this many of the hidden units, the first ones.
    pub handcrafted_units: usize,
    /// Units of the second hidden layer; with none, the net has no head.
    pub head: usize,
}

impl Shape {
    pub const LARGEST: Self = Self {
        width: MAX_WIDTH,
        buckets: MAX_OUTPUT_BUCKETS,
        king_buckets: MAX_KING_BUCKETS,
        handcrafted_units: MAX_HANDCRAFTED_UNITS,
        head: MAX_HEAD,
    };

    /// The only kind of shape that versions 1 to 3 can name.
    pub const fn plain(width: usize, buckets: usize) -> Self {
        Self { width, buckets, king_buckets: 1, handcrafted_units: WIDTH_STEP, head: 0 }
    }

    pub fn checked(self) -> Result<Self, NetworkError> {
        let Self { width, buckets, king_buckets, handcrafted_units, head } = self;
        let fits = (WIDTH_STEP..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(WIDTH_STEP)
            && (1..=MAX_OUTPUT_BUCKETS).contains(&buckets)
            && king_buckets <= MAX_KING_BUCKETS
            && king_buckets.is_power_of_two()
            && (WIDTH_STEP..=MAX_HANDCRAFTED_UNITS.min(width)).contains(&handcrafted_units)
            && handcrafted_units.is_power_of_two()
            && head <= MAX_HEAD
            && head.is_multiple_of(HEAD_STEP);
        if fits { Ok(self) } else { Err(NetworkError::Shape(self)) }
    }

    /// The output bucket of a position with this many pieces, kings included.
    #[inline(always)]
    pub fn bucket(self, piece_count: usize) -> usize {
        (piece_count - 1) * self.buckets / 32
    }

    /// The head's inputs from each perspective. An odd last run of `WIDTH_STEP` units has no partner.
    #[inline(always)]
    pub fn products(self) -> usize {
        self.width / (2 * WIDTH_STEP) * WIDTH_STEP
    }

    pub(super) fn is_plain(self) -> bool {
        self == Self::plain(self.width, self.buckets)
    }

    /// The version and the shape.
    pub fn header(self, version: u32) -> Vec<u32> {
        let Self { width, buckets, king_buckets, handcrafted_units, head } = self;
        let sizes = [width, buckets, king_buckets, handcrafted_units, head].map(|size| size as u32);
        [&[version], &sizes[..if version >= 4 { sizes.len() } else { 2 }]].concat()
    }

    /// Takes the version and the shape from a file's first words.
    pub fn read_header(words: &mut impl Iterator<Item = u32>) -> Result<(u32, Self), NetworkError> {
        let version = words.next().ok_or(NetworkError::Length)?;
        if !(1..=NEWEST_VERSION).contains(&version) {
            return Err(NetworkError::Version { found: version, newest: NEWEST_VERSION });
        }
        let mut next = || words.next().map(|size| size as usize).ok_or(NetworkError::Length);
        let mut shape = Self::plain(next()?, next()?);
        if version >= 4 {
            shape =
                Self { king_buckets: next()?, handcrafted_units: next()?, head: next()?, ..shape };
        }
        Ok((version, shape.checked()?))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, buckets, king_buckets, handcrafted_units, head } = self;
        write!(f, "width {width} with {buckets} output buckets")?;
        if self.is_plain() {
            return Ok(());
        }
        write!(f, ", {king_buckets} king buckets, {handcrafted_units} hand-crafted units")?;
        write!(f, " and a head of {head}")
    }
}
