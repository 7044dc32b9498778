//! Zeroed memory in huge pages where the system allows, for tables that are read at random.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{fmt, io, slice};

use bytemuck::Zeroable;
use memmap2::{MmapOptions, MmapRaw};

use super::HUGE_PAGE;
#[cfg(target_os = "linux")]
use super::huge_pages;
#[cfg(windows)]
use super::large_pages::LargePages;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    /// From the pool that an administrator has reserved.
    ExplicitHuge,
    /// Asked for; the kernel gives as many as it has.
    TransparentHuge,
    /// Windows' name for huge pages.
    Large,
    Ordinary,
}

impl fmt::Display for PageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ExplicitHuge => "explicit huge",
            Self::TransparentHuge => "transparent huge",
            Self::Large => "large",
            Self::Ordinary => "ordinary",
        })
    }
}

/// A slice with a mapping of its own. The system backs most kinds of page when they are first written.
pub struct Pages<T> {
    mapping: Mapping,
    offset: usize,
    len: usize,
    kind: PageKind,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>()).filter(|&bytes| bytes <= usize::MAX / 4);
        let (mapping, kind) = map(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        let offset = match kind {
            PageKind::TransparentHuge => mapping.start().align_offset(HUGE_PAGE),
            PageKind::ExplicitHuge | PageKind::Large | PageKind::Ordinary => 0,
        };
        Ok(Self { mapping, offset, len, kind, items: PhantomData })
    }
}

impl<T> Pages<T> {
    /// The kind of pages, and the share of the memory that is really in huge ones.
    pub fn describe(&self) -> (PageKind, f64) {
        match self.kind {
            PageKind::ExplicitHuge | PageKind::Large => (self.kind, 1.0),
            #[cfg(target_os = "linux")]
            PageKind::TransparentHuge => match huge_pages::transparent_share(self.start().addr()) {
                Some(share) if share > 0.0 => (self.kind, share),
                _ => (PageKind::Ordinary, 0.0),
            },
            _ => (PageKind::Ordinary, 0.0),
        }
    }

    fn start(&self) -> *mut T {
        self.mapping.start().wrapping_add(self.offset).cast()
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is private to `self`, and holds `len` items from the page-aligned
        // `start`. They began as zeros, which `Zeroable` makes valid.
        unsafe { slice::from_raw_parts(self.start(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` excludes any other reference.
        unsafe { slice::from_raw_parts_mut(self.start(), self.len) }
    }
}

/// Memory that is given back when it is dropped.
enum Mapping {
    Anonymous(MmapRaw),
    #[cfg(windows)]
    Large(LargePages),
}

impl Mapping {
    fn ordinary(bytes: usize) -> io::Result<Self> {
        Ok(Self::Anonymous(MmapOptions::new().len(bytes).map_anon()?.into()))
    }

    fn start(&self) -> *mut u8 {
        match self {
            Self::Anonymous(mapping) => mapping.as_mut_ptr(),
            #[cfg(windows)]
            Self::Large(pages) => pages.start(),
        }
    }
}

pub(super) fn may_be_huge() -> bool {
    std::env::var_os("ROOKERY_PAGES").is_none_or(|pages| pages != "ordinary")
}

/// The best kind of pages that can be had.
fn map(bytes: usize) -> io::Result<(Mapping, PageKind)> {
    if may_be_huge() {
        #[cfg(target_os = "linux")]
        if let Some(mapping) = huge_pages::explicit(bytes) {
            return Ok((Mapping::Anonymous(mapping.into()), PageKind::ExplicitHuge));
        } else if let Some(mapping) = huge_pages::transparent(bytes) {
            return Ok((Mapping::Anonymous(mapping.into()), PageKind::TransparentHuge));
        }
        #[cfg(windows)]
        if let Some(pages) = LargePages::zeroed(bytes) {
            return Ok((Mapping::Large(pages), PageKind::Large));
        }
    }
    Ok((Mapping::ordinary(bytes)?, PageKind::Ordinary))
}
