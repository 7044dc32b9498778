//! Windows' large pages, which need the user's right to "Lock pages in memory".
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{self, NonNull};
use std::sync::LazyLock;

use windows_sys::Win32::Foundation::{ERROR_SUCCESS, GetLastError, LUID};
use windows_sys::Win32::Security::{
    AdjustTokenPrivileges, LUID_AND_ATTRIBUTES, LookupPrivilegeValueW, SE_LOCK_MEMORY_NAME,
    SE_PRIVILEGE_ENABLED, TOKEN_ADJUST_PRIVILEGES, TOKEN_PRIVILEGES,
};
use windows_sys::Win32::System::Memory::{
    GetLargePageMinimum, MEM_COMMIT, MEM_LARGE_PAGES, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE,
    VirtualAlloc, VirtualFree,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

static MAY_LOCK_PAGES: LazyLock<bool> = LazyLock::new(enable_lock_memory_privilege);

/// Backed from the start, and never paged out.
pub(super) struct LargePages(NonNull<u8>);

// SAFETY: the allocation belongs to no thread, and this type only hands out its address.
unsafe impl Send for LargePages {}
// SAFETY: as for `Send`.
unsafe impl Sync for LargePages {}

impl LargePages {
    /// `None` without the right, or if the free memory is too fragmented.
    pub(super) fn zeroed(bytes: usize) -> Option<Self> {
        if !*MAY_LOCK_PAGES {
            return None;
        }
        // SAFETY: it has no preconditions. It gives 0 if there are no large pages.
        let bytes = bytes.checked_next_multiple_of(unsafe { GetLargePageMinimum() })?;
        let kind = MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES;
        // SAFETY: with no address given, no memory in use is affected.
        let start = unsafe { VirtualAlloc(ptr::null(), bytes, kind, PAGE_READWRITE) };
        NonNull::new(start.cast()).map(Self)
    }

    pub(super) fn start(&self) -> *mut u8 {
        self.0.as_ptr()
    }
}

impl Drop for LargePages {
    fn drop(&mut self) {
        // SAFETY: the address came from `VirtualAlloc`, and is freed only here.
        unsafe { VirtualFree(self.start().cast(), 0, MEM_RELEASE) };
    }
}

/// A process starts with its user's privileges switched off.
fn enable_lock_memory_privilege() -> bool {
    let (mut token, mut luid) = (ptr::null_mut(), LUID::default());
    // SAFETY: each pointer is to a live local, or null where that is allowed. The token is owned
    // only once it has been opened.
    unsafe {
        if LookupPrivilegeValueW(ptr::null(), SE_LOCK_MEMORY_NAME, &mut luid) == 0
            || OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &mut token) == 0
        {
            return false;
        }
        let token = OwnedHandle::from_raw_handle(token);
        let privilege = LUID_AND_ATTRIBUTES { Luid: luid, Attributes: SE_PRIVILEGE_ENABLED };
        let wanted = TOKEN_PRIVILEGES { PrivilegeCount: 1, Privileges: [privilege] };
        let (handle, previous, length) = (token.as_raw_handle(), ptr::null_mut(), ptr::null_mut());
        // It succeeds even if the user lacks the right; only the last error tells.
        AdjustTokenPrivileges(handle, 0, &wanted, 0, previous, length) != 0
            && GetLastError() == ERROR_SUCCESS
    }
}
