//! Where calls read from and write to.

use crate::call::{Call, HeldPanic};
use crate::handle::{c_string, check, items_at, make, ErrorSlot, Handle, Owned, Shared, Words};
use crate::options::{self, For};
use crate::{Options, Result};
use perfkit_sys::*;
use std::ffi::{c_char, c_void, OsStr};
use std::io::{self, Write};
use std::path::Path;
use std::{fmt, ptr};

/// Bytes to read.
#[derive(Debug)]
pub struct Source(pub(crate) Owned<perfkit_source>);

impl Source {
    /// A file, which is read on demand, or the URL of an object, which is downloaded now.
    pub fn open(
        location: impl AsRef<OsStr>,
        options: &Options<impl For<options::Open>>,
    ) -> Result<Self> {
        let location = c_string(location)?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_source_open(location.as_ptr(), options, out, error)
            })
            .map(Self)
    }

    /// Copies the bytes. `name` is for messages.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        let (start, name) = (bytes.as_ptr().cast(), c_string(name)?);
        make(|out, error| unsafe {
            perfkit_source_from_bytes(start, bytes.len(), name.as_ptr(), out, error)
        })
        .map(Self)
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        unsafe { perfkit_source_size(self.0.get()) }
    }

    /// Fills `buffer` with the bytes from `offset` on, or fails.
    pub fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> {
        let (start, size) = (buffer.as_mut_ptr().cast(), buffer.len());
        check(|error| unsafe { perfkit_source_read(self.0.get(), offset, start, size, error) })
    }

    /// Copies all of it, in constant memory.
    pub fn write<'a>(
        &self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<()> {
        to.into().receive(options, |call, sink| {
            call.check(|options, error| unsafe {
                perfkit_source_write(self.0.get(), options, sink, error)
            })
        })
    }
}

/// One of several inputs: `&path` for a file or a folder, or `&source`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A file or a folder.
    Path(&'a Path),
    /// Bytes.
    Source(&'a Source),
}

impl<'a, P: AsRef<Path> + ?Sized> From<&'a P> for Input<'a> {
    fn from(path: &'a P) -> Self {
        Self::Path(path.as_ref())
    }
}

impl<'a> From<&'a Source> for Input<'a> {
    fn from(source: &'a Source) -> Self {
        Self::Source(source)
    }
}

/// The two arrays by which the library takes inputs. The sources last for `'a`.
pub(crate) fn paths_and_sources<'a>(
    inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
) -> Result<(Words, Vec<*const perfkit_source>)> {
    let (mut paths, mut sources) = (Vec::new(), Vec::new());
    for input in inputs {
        match input.into() {
            Input::Path(path) => paths.push(path),
            Input::Source(source) => sources.push(source.0.get()),
        }
    }
    Ok((Words::new(paths)?, sources))
}

/// A function of the C ABI that reads paths and sources into a new handle.
type Reader<H> = unsafe extern "C" fn(
    *const *const c_char,
    usize,
    *const *const perfkit_source,
    usize,
    *const perfkit_options,
    *mut *mut H,
    ErrorSlot,
) -> perfkit_status;

pub(crate) fn read_inputs<'a, H: Handle, C>(
    inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    options: &Options<C>,
    read: Reader<H>,
) -> Result<Shared<H>> {
    let (words, sources) = paths_and_sources(inputs)?;
    let paths = &words.pointers;
    Call::new(options)?.make(|options, out, error| unsafe {
        read(paths.as_ptr(), paths.len(), sources.as_ptr(), sources.len(), options, out, error)
    })
}

/// A place to write: `&path` or `&mut writer`.
#[non_exhaustive]
pub enum Output<'a> {
    /// Replaced whole or left as it was. A name that ends in .gz, .xz, .zst or .sz is compressed.
    Path(&'a Path),
    /// Gets the bytes in large pieces, and is flushed at the end.
    Writer(&'a mut dyn Write),
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => formatter.debug_tuple("Path").field(path).finish(),
            Self::Writer(_) => formatter.write_str("Writer"),
        }
    }
}

impl<'a, P: AsRef<Path> + ?Sized> From<&'a P> for Output<'a> {
    fn from(path: &'a P) -> Self {
        Self::Path(path.as_ref())
    }
}

impl<'a, W: Write> From<&'a mut W> for Output<'a> {
    fn from(writer: &'a mut W) -> Self {
        Self::Writer(writer)
    }
}

struct Writing<'a> {
    writer: &'a mut dyn Write,
    outcome: io::Result<()>,
    held: &'a HeldPanic,
}

unsafe extern "C" fn write(context: *mut c_void, bytes: *const c_void, size: usize) -> i32 {
    // SAFETY: `receive` leaves the context alone until the sink is gone, and a sink's callback runs
    // on the caller's thread.
    let (writing, bytes) =
        unsafe { (&mut *context.cast::<Writing<'_>>(), items_at(bytes.cast(), size)) };
    writing.held.guard(|| {
        if writing.outcome.is_ok() {
            writing.outcome = writing.writer.write_all(bytes);
        }
        writing.outcome.is_ok()
    })
}

impl Output<'_> {
    /// Lends `body` a sink that leads here.
    pub(crate) fn receive<T, C>(
        self,
        options: &Options<C>,
        body: impl FnOnce(&Call, *mut perfkit_sink) -> Result<T>,
    ) -> Result<T> {
        let call = Call::new(options)?;
        let writer = match self {
            Self::Writer(writer) => writer,
            Self::Path(path) => {
                let path = c_string(path)?;
                let mut sink =
                    make(|out, error| unsafe { perfkit_sink_to_file(path.as_ptr(), out, error) })?;
                return body(&call, sink.get_mut());
            }
        };
        let mut writing = Writing { writer, outcome: Ok(()), held: call.held_panic() };
        let context = ptr::from_mut(&mut writing).cast();
        let mut sink = make(|out, error| unsafe {
            perfkit_sink_to_callback(Some(write), context, None, out, error)
        })?;
        let result = body(&call, sink.get_mut());
        drop(sink);
        writing.outcome?;
        let result = result?;
        writing.writer.flush()?;
        Ok(result)
    }
}
