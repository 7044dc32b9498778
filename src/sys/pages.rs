//! Zeroed memory in huge pages where the system allows, for tables that are read at random.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{fmt, io, slice};

use bytemuck::Zeroable;
use memmap2::{MmapOptions, MmapRaw};

use super::MEGABYTE;
use super::memory::transparent_huge_share;

const HUGE_PAGE: usize = 2 * MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    /// From the pool that an administrator has reserved.
    ExplicitHuge,
    /// Asked for; the kernel gives as many as it has.
    TransparentHuge,
    Ordinary,
}

impl fmt::Display for PageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ExplicitHuge => "explicit huge",
            Self::TransparentHuge => "transparent huge",
            Self::Ordinary => "ordinary",
        })
    }
}

/// A slice with a mapping of its own. The system backs each page when it is first written.
pub struct Pages<T> {
    mapping: MmapRaw,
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
            PageKind::TransparentHuge => mapping.as_ptr().align_offset(HUGE_PAGE),
            PageKind::ExplicitHuge | PageKind::Ordinary => 0,
        };
        Ok(Self { mapping, offset, len, kind, items: PhantomData })
    }
}

impl<T> Pages<T> {
    /// The kind of pages, and the share of the memory that is really in huge ones.
    pub fn describe(&self) -> (PageKind, f64) {
        match self.kind {
            PageKind::ExplicitHuge => (self.kind, 1.0),
            PageKind::TransparentHuge => match transparent_huge_share(self.start().addr()) {
                Some(share) if share > 0.0 => (self.kind, share),
                _ => (PageKind::Ordinary, 0.0),
            },
            PageKind::Ordinary => (self.kind, 0.0),
        }
    }

    fn start(&self) -> *mut T {
        self.mapping.as_mut_ptr().wrapping_add(self.offset).cast()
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

fn map(bytes: usize) -> io::Result<(MmapRaw, PageKind)> {
    // Elsewhere these calls succeed without giving huge pages.
    #[cfg(target_os = "linux")]
    if std::env::var_os("ROOKERY_PAGES").is_none_or(|pages| pages != "ordinary") {
        let whole_pages = bytes.next_multiple_of(HUGE_PAGE);
        let page_bits = Some(HUGE_PAGE.ilog2() as u8);
        if let Ok(mapping) = MmapOptions::new().len(whole_pages).huge(page_bits).map_anon() {
            return Ok((mapping.into(), PageKind::ExplicitHuge));
        }
        let mapping = MmapOptions::new().len(whole_pages + HUGE_PAGE).map_anon()?;
        let offset = mapping.as_ptr().align_offset(HUGE_PAGE);
        let advised = mapping.advise_range(memmap2::Advice::HugePage, offset, whole_pages).is_ok();
        let kind = if advised { PageKind::TransparentHuge } else { PageKind::Ordinary };
        return Ok((mapping.into(), kind));
    }
    Ok((MmapOptions::new().len(bytes).map_anon()?.into(), PageKind::Ordinary))
}
