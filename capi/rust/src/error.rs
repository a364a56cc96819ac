//! Why a call failed.

use crate::handle::{as_text, lent_bytes, Owned};
use crate::remedy::{message_and_remedies, Remedy};
use perfkit_sys::*;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{error, fmt, io};

/// What every fallible call returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kinds of failure.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
#[repr(i32)]
pub enum ErrorKind {
    /// For a reason that has no kind of its own.
    Failed = PERFKIT_FAILED,
    /// The call makes no sense.
    InvalidArgument = PERFKIT_INVALID_ARGUMENT,
    /// A file, a program or a cell is not there.
    NotFound = PERFKIT_NOT_FOUND,
    /// An input is damaged, cut off or of another format.
    DataLoss = PERFKIT_DATA_LOSS,
    /// The input is sound, but the job cannot be done with it.
    FailedPrecondition = PERFKIT_FAILED_PRECONDITION,
    /// An input is past a limit, or the disk is full.
    ResourceExhausted = PERFKIT_RESOURCE_EXHAUSTED,
    /// The call's token was cancelled.
    Cancelled = PERFKIT_CANCELLED,
    /// The system or a store refused.
    PermissionDenied = PERFKIT_PERMISSION_DENIED,
    /// Trying again later may work.
    Unavailable = PERFKIT_UNAVAILABLE,
    /// A program or a request took too long.
    TimedOut = PERFKIT_TIMED_OUT,
    /// See [`has_feature`](crate::has_feature).
    NotBuiltIn = PERFKIT_NOT_BUILT_IN,
    /// The library could not allocate.
    OutOfMemory = PERFKIT_OUT_OF_MEMORY,
}

impl ErrorKind {
    pub(crate) fn from_status(status: i64) -> Self {
        use ErrorKind::*;
        let known = [
            InvalidArgument,
            NotFound,
            DataLoss,
            FailedPrecondition,
            ResourceExhausted,
            Cancelled,
            PermissionDenied,
            Unavailable,
            TimedOut,
            NotBuiltIn,
            OutOfMemory,
        ];
        known.into_iter().find(|kind| *kind as i64 == status).unwrap_or(Failed)
    }
}

/// A failure, with a message for people.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    offset: Option<u64>,
    line: Option<u64>,
    reason: Option<(String, i32)>,
    remedies: Vec<Remedy>,
}

impl Error {
    /// For a [`StoreBackend`](crate::StoreBackend) to fail with.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            path: None,
            offset: None,
            line: None,
            reason: None,
            remedies: Vec::new(),
        }))
    }

    pub(crate) fn from_handle(error: &Owned<perfkit_error>) -> Self {
        let (message, remedies) = message_and_remedies(error);
        let path = lent_bytes(error, perfkit_error_path);
        let reason = as_text(lent_bytes(error, perfkit_error_reason));
        let number = unsafe { perfkit_error_reason_number(error.get()) };
        Self(Box::new(Details {
            kind: ErrorKind::from_status(unsafe { perfkit_error_status(error.get()) }.into()),
            message,
            remedies,
            path: (!path.is_empty()).then(|| OsStr::from_bytes(path).into()),
            offset: unsafe { perfkit_error_offset(error.get()) }.try_into().ok(),
            line: unsafe { perfkit_error_line(error.get()) }.try_into().ok(),
            reason: (!reason.is_empty()).then(|| (reason.to_owned(), number)),
        }))
    }

    /// Which kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The input that is at fault.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The byte of that input.
    pub fn offset(&self) -> Option<u64> {
        self.0.offset
    }

    /// The line of that input, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Why a run under Valgrind failed, such as "benchmark_exited", with the benchmark's exit code
    /// or signal, or else 0.
    pub fn reason(&self) -> Option<(&str, i32)> {
        self.0.reason.as_ref().map(|(reason, number)| (reason.as_str(), *number))
    }

    /// The settings that the message names, in its order.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

// Short, since this is what a `main` that returns an error prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {self}", self.kind())
    }
}

impl error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::NotFound,
            io::ErrorKind::PermissionDenied => ErrorKind::PermissionDenied,
            io::ErrorKind::TimedOut => ErrorKind::TimedOut,
            io::ErrorKind::StorageFull => ErrorKind::ResourceExhausted,
            io::ErrorKind::ConnectionRefused | io::ErrorKind::ConnectionReset => {
                ErrorKind::Unavailable
            }
            _ => ErrorKind::Failed,
        };
        Self::new(kind, error.to_string())
    }
}
