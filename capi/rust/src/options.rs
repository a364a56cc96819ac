//! The settings of calls, as plain data.

use crate::CancelToken;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// How far a call has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Such as "unpacking".
    pub task: &'a str,
    /// In the task's own unit.
    pub done: u64,
    /// If it is known.
    pub total: Option<u64>,
}

/// Where a program wrote.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Stream {
    /// Standard output, or a pipeline's log.
    Stdout,
    /// Standard error.
    Stderr,
}

#[derive(Clone)]
pub(crate) enum Value {
    Flag(bool),
    Integer(i64),
    Real(f64),
    Text(OsString),
    List(Vec<OsString>),
}

impl Value {
    pub fn integer(number: impl TryInto<i64>) -> Self {
        Self::Integer(number.try_into().unwrap_or(i64::MAX))
    }

    pub fn milliseconds(duration: Duration) -> Self {
        Self::integer(duration.as_nanos().div_ceil(1_000_000))
    }

    pub fn text(text: impl AsRef<OsStr>) -> Self {
        Self::Text(text.as_ref().into())
    }

    pub fn list(items: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self::List(items.into_iter().map(|item| item.as_ref().into()).collect())
    }

    pub fn pair(name: &str, value: impl AsRef<OsStr>) -> Self {
        let mut assignment = OsString::from(format!("{name}="));
        assignment.push(value);
        Self::List(vec![assignment])
    }
}

pub(crate) type OnProgress = Arc<dyn Fn(Progress<'_>) + Send + Sync>;
pub(crate) type OnOutput = Arc<dyn Fn(Stream, &[u8]) + Send + Sync>;

/// Settings. Each call reads those that concern it, so one value can serve many calls.
///
/// Setting one again replaces its value, except that lists grow. A value that makes no sense is
/// refused by the call. A panic in a callback stops the call, and then goes on in the caller.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) values: Vec<(i32, Value)>,
    pub(crate) token: Option<CancelToken>,
    pub(crate) on_progress: Option<OnProgress>,
    pub(crate) on_output: Option<OnOutput>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `token` stop long calls.
    pub fn cancel(mut self, token: &CancelToken) -> Self {
        self.token = Some(token.clone());
        self
    }

    /// Called per chunk of work.
    pub fn on_progress(mut self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// Gets what programs write, in pieces that need not be whole lines.
    pub fn on_output(mut self, callback: impl Fn(Stream, &[u8]) + Send + Sync + 'static) -> Self {
        self.on_output = Some(Arc::new(callback));
        self
    }

    pub(crate) fn with(mut self, option: i32, value: Value) -> Self {
        self.values.push((option, value));
        self
    }
}

// Without the values, among which may be a secret key.
impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Options").finish_non_exhaustive()
    }
}
