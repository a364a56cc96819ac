//! Owning the library's handles, and passing strings to and fro.

use crate::{Error, ErrorKind, Result};
use perfkit_sys::*;
use std::ffi::{c_char, CStr, CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::{fmt, mem, slice};

pub(crate) trait Handle {
    const FREE: unsafe extern "C" fn(*mut Self);
}

macro_rules! handles {
    ($($handle:ty => $free:ident,)*) => {$(
        impl Handle for $handle {
            const FREE: unsafe extern "C" fn(*mut Self) = $free;
        }
    )*};
}

handles! {
    perfkit_cache => perfkit_cache_free,
    perfkit_costs => perfkit_costs_free,
    perfkit_error => perfkit_error_free,
    perfkit_events => perfkit_events_free,
    perfkit_id => perfkit_id_free,
    perfkit_options => perfkit_options_free,
    perfkit_profile => perfkit_profile_free,
    perfkit_result => perfkit_result_free,
    perfkit_set => perfkit_set_free,
    perfkit_sink => perfkit_sink_free,
    perfkit_source => perfkit_source_free,
    perfkit_store => perfkit_store_free,
    perfkit_summary => perfkit_summary_free,
    perfkit_table => perfkit_table_free,
    perfkit_token => perfkit_token_free,
    perfkit_tree => perfkit_tree_free,
}

pub(crate) struct Owned<H: Handle>(NonNull<H>);

/// For a handle that never changes, so that its value is cheap to clone.
pub(crate) type Shared<H> = Arc<Owned<H>>;

// SAFETY: no handle is tied to a thread, any number of threads may use one through a const pointer,
// and only `&mut self` gives another. The callbacks that a handle keeps are `Send + Sync`, except
// for a sink's, and a sink never leaves the call that made it.
unsafe impl<H: Handle> Send for Owned<H> {}
unsafe impl<H: Handle> Sync for Owned<H> {}

impl<H: Handle> Owned<H> {
    /// # Safety
    /// `pointer` is null, or a handle that nothing else frees.
    pub unsafe fn adopt(pointer: *mut H) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    pub fn get(&self) -> *const H {
        self.0.as_ptr()
    }

    pub fn get_mut(&mut self) -> *mut H {
        self.0.as_ptr()
    }

    pub fn give_away(self) -> *mut H {
        mem::ManuallyDrop::new(self).0.as_ptr()
    }
}

impl<H: Handle> Drop for Owned<H> {
    fn drop(&mut self) {
        unsafe { H::FREE(self.0.as_ptr()) }
    }
}

impl<H: Handle> fmt::Debug for Owned<H> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub(crate) type ErrorSlot = *mut *mut perfkit_error;

/// Runs a fallible function of the library.
pub(crate) fn check(function: impl FnOnce(ErrorSlot) -> perfkit_status) -> Result<()> {
    let mut error = ptr::null_mut();
    let status = function(&mut error);
    // SAFETY: the library leaves null or a new error there.
    match unsafe { Owned::adopt(error) } {
        Some(error) => Err(Error::from_handle(&error)),
        None if status == PERFKIT_OK => Ok(()),
        None => Err(Error::new(ErrorKind::OutOfMemory, "out of memory")),
    }
}

/// Runs one that gives a handle or null.
pub(crate) fn find<H: Handle>(
    function: impl FnOnce(*mut *mut H, ErrorSlot) -> perfkit_status,
) -> Result<Option<Owned<H>>> {
    let mut handle = ptr::null_mut();
    check(|error| function(&mut handle, error))?;
    // SAFETY: the library leaves null or a new handle there.
    Ok(unsafe { Owned::adopt(handle) })
}

/// Runs one that always gives a handle.
pub(crate) fn make<H: Handle>(
    function: impl FnOnce(*mut *mut H, ErrorSlot) -> perfkit_status,
) -> Result<Owned<H>> {
    find(function)?.ok_or_else(|| Error::new(ErrorKind::Failed, "the library gave no result"))
}

pub(crate) fn or_null<H: Handle>(handle: Option<&Owned<H>>) -> *const H {
    handle.map_or(ptr::null(), Owned::get)
}

pub(crate) fn c_string(text: impl AsRef<OsStr>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text.as_bytes()).map_err(|_| {
        Error::new(ErrorKind::InvalidArgument, format!("{text:?} holds a NUL character"))
    })
}

/// Strings as an array of C's.
pub(crate) struct Words {
    pub pointers: Vec<*const c_char>,
    _owners: Vec<CString>,
}

impl Words {
    pub fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self> {
        let owners = words.into_iter().map(c_string).collect::<Result<Vec<_>>>()?;
        let pointers = owners.iter().map(|word| word.as_ptr()).collect();
        Ok(Self { pointers, _owners: owners })
    }
}

/// # Safety
/// `start` is null, or points to `count` items that stay as they are for `'a`.
pub(crate) unsafe fn items_at<'a, T>(start: *const T, count: usize) -> &'a [T] {
    if start.is_null() {
        return &[];
    }
    unsafe { slice::from_raw_parts(start, count) }
}

/// For text that the library promises to be UTF-8.
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or("\u{FFFD}")
}

/// # Safety
/// `start` points to text that ends in a NUL, and stays as it is for `'a`.
pub(crate) unsafe fn text_at<'a>(start: *const c_char) -> &'a str {
    as_text(unsafe { CStr::from_ptr(start) }.to_bytes())
}

/// A string that lasts as long as its handle.
pub(crate) fn lent_bytes<H: Handle>(
    handle: &Owned<H>,
    lend: unsafe extern "C" fn(*const H, *mut usize) -> *const c_char,
) -> &[u8] {
    let mut length = 0;
    // SAFETY: the result borrows the handle.
    unsafe {
        let start = lend(handle.get(), &mut length);
        items_at(start.cast(), length)
    }
}
