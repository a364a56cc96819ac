//! A store that keeps its objects wherever the caller's code puts them.

use crate::call::{drop_context, into_context};
use crate::handle::{c_string, check, ErrorSlot};
use crate::{Error, ErrorKind, Result, Source};
use perfkit_sys::*;
use std::ffi::{c_char, c_void, CStr, CString};
use std::io::{self, Read};
use std::mem;
use std::panic::{self, AssertUnwindSafe};

/// Objects by key, for [`Store::from_backend`](crate::Store::from_backend).
///
/// Methods may run on any thread, several at once, so a panic in one becomes an error of the call.
pub trait StoreBackend: Send + Sync + 'static {
    /// `None` for "not stored".
    fn get(&self, key: &str) -> Result<Option<Source>>;

    /// Whether the object is stored.
    fn exists(&self, key: &str) -> Result<bool> {
        Ok(self.get(key)?.is_some())
    }

    /// Stores the `size` bytes whole, or not at all.
    fn put(&self, key: &str, bytes: &mut dyn Read, size: u64) -> Result<()> {
        let _ = (key, bytes, size);
        Err(undefined("put"))
    }

    /// The key and size of each object whose key starts with `prefix`, in any order.
    fn list(&self, prefix: &str) -> Result<Vec<(String, u64)>> {
        let _ = prefix;
        Err(undefined("list"))
    }

    /// Removing what is not stored succeeds.
    fn remove(&self, key: &str) -> Result<()> {
        let _ = key;
        Err(undefined("remove"))
    }
}

fn undefined(method: &str) -> Error {
    Error::new(ErrorKind::FailedPrecondition, format!("the backend does not define `{method}`"))
}

/// The library must get these, since only it drops the backend.
pub(crate) fn callbacks_for<B: StoreBackend>(backend: B) -> perfkit_store_callbacks {
    perfkit_store_callbacks {
        size: mem::size_of::<perfkit_store_callbacks>(),
        context: into_context(backend),
        destroy: Some(drop_context::<B>),
        put: Some(put::<B>),
        get: Some(get::<B>),
        exists: Some(exists::<B>),
        list: Some(list::<B>),
        remove: Some(remove::<B>),
    }
}

struct LentBytes {
    source: *const perfkit_source,
    offset: u64,
    size: u64,
}

impl Read for LentBytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (self.size - self.offset).min(buffer.len() as u64) as usize;
        let start = buffer.as_mut_ptr().cast();
        check(|error| unsafe {
            perfkit_source_read(self.source, self.offset, start, count, error)
        })
        .map_err(io::Error::other)?;
        self.offset += count as u64;
        Ok(count)
    }
}

// SAFETY, for all below: `callbacks_for::<B>` pairs these functions with a context that is a `B`,
// and the library's other pointers are valid until the callback returns.

unsafe fn serve<B: StoreBackend>(
    context: *mut c_void,
    key: *const c_char,
    slot: ErrorSlot,
    body: impl FnOnce(&B, &str) -> Result<()>,
) -> perfkit_status {
    let (backend, key) = unsafe { (&*context.cast::<B>(), CStr::from_ptr(key)) };
    let error = match key
        .to_str()
        .map(|key| panic::catch_unwind(AssertUnwindSafe(|| body(backend, key))))
    {
        Ok(Ok(Ok(()))) => return PERFKIT_OK,
        Ok(Ok(Err(error))) => error,
        Ok(Err(_)) => Error::new(ErrorKind::Failed, "the backend panicked"),
        Err(_) => Error::new(ErrorKind::InvalidArgument, "the key is not UTF-8"),
    };
    let message = CString::new(error.to_string().replace('\0', "\\0")).unwrap_or_default();
    let status = error.kind() as perfkit_status;
    unsafe { *slot = perfkit_error_new(status, message.as_ptr()) };
    status
}

unsafe extern "C" fn put<B: StoreBackend>(
    context: *mut c_void,
    key: *const c_char,
    source: *const perfkit_source,
    slot: ErrorSlot,
) -> perfkit_status {
    unsafe {
        let size = perfkit_source_size(source);
        let mut bytes = LentBytes { source, offset: 0, size };
        serve::<B>(context, key, slot, |backend, key| backend.put(key, &mut bytes, size))
    }
}

unsafe extern "C" fn get<B: StoreBackend>(
    context: *mut c_void,
    key: *const c_char,
    out: *mut *mut perfkit_source,
    slot: ErrorSlot,
) -> perfkit_status {
    unsafe {
        serve::<B>(context, key, slot, |backend, key| {
            if let Some(source) = backend.get(key)? {
                *out = source.0.give_away();
            }
            Ok(())
        })
    }
}

unsafe extern "C" fn exists<B: StoreBackend>(
    context: *mut c_void,
    key: *const c_char,
    answer: *mut i32,
    slot: ErrorSlot,
) -> perfkit_status {
    unsafe {
        serve::<B>(context, key, slot, |backend, key| {
            *answer = backend.exists(key)?.into();
            Ok(())
        })
    }
}

unsafe extern "C" fn list<B: StoreBackend>(
    context: *mut c_void,
    prefix: *const c_char,
    listing: *mut perfkit_listing,
    slot: ErrorSlot,
) -> perfkit_status {
    unsafe {
        serve::<B>(context, prefix, slot, |backend, prefix| {
            backend.list(prefix)?.into_iter().try_for_each(|(key, size)| {
                let key = c_string(key)?;
                check(|error| perfkit_listing_add(listing, key.as_ptr(), size, error))
            })
        })
    }
}

unsafe extern "C" fn remove<B: StoreBackend>(
    context: *mut c_void,
    key: *const c_char,
    slot: ErrorSlot,
) -> perfkit_status {
    unsafe { serve::<B>(context, key, slot, B::remove) }
}
