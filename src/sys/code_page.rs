//! Older Windows GUIs write paths in the system's ANSI code page, where newer ones use UTF-8.
#![cfg_attr(windows, allow(unsafe_code))]

use std::borrow::Cow;

/// On Windows, converts text that is not UTF-8. Elsewhere a path is any bytes, so they stay.
pub fn decode_code_page(text: &[u8]) -> Cow<'_, [u8]> {
    #[cfg(windows)]
    if let (Err(_), Ok(length)) = (str::from_utf8(text), i32::try_from(text.len())) {
        use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

        let mut wide = vec![0; text.len()];
        // SAFETY: both buffers hold `length` items.
        let written = unsafe {
            MultiByteToWideChar(CP_ACP, 0, text.as_ptr(), length, wide.as_mut_ptr(), length)
        };
        if written > 0 {
            return String::from_utf16_lossy(&wide[..written as usize]).into_bytes().into();
        }
    }
    text.into()
}
