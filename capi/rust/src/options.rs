//! The settings of calls. Each kind of call has a type here, whose `new` gives [`Options`] with
//! only the methods that the call reads.
//!
//! ```no_run
//! use perfkit::{options, Grouping, ProfileSet};
//!
//! let build = ProfileSet::open("target/profiles", &options::Load::new().recover(true))?;
//! let summary = build.summary(&options::Summarize::new().by(Grouping::Crate))?;
//! # Ok::<(), perfkit::Error>(())
//! ```
//!
//! A setting that the call would ignore does not compile:
//!
//! ```compile_fail,E0277
//! perfkit::options::Summarize::new().top(10);
//! ```
//!
//! Neither do the options of another call:
//!
//! ```compile_fail,E0277
//! perfkit::ProfileSet::open("target/profiles", &perfkit::options::Summarize::new());
//! ```

mod calls;

pub use calls::*;

use crate::CancelToken;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

/// How far a call has come.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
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
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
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

/// Says that a call reads the option with this number of the C ABI's.
#[diagnostic::on_unimplemented(
    message = "the call that takes `{Self}` does not read this option",
    note = "the documentation of `{Self}` lists those that it reads"
)]
pub trait Reads<const OPTION: i32> {}

/// Says that options may be given to the kind of call `C`.
#[diagnostic::on_unimplemented(message = "this call takes `{C}::new()`, and not `{Self}::new()`")]
pub trait For<C> {}

/// For [`Reads`]: progress and cancelling, which have no number there.
pub const MONITOR: i32 = -1;
/// For [`Reads`]: what programs write.
pub const OUTPUT: i32 = -2;

/// For options that any call takes, and of which it ignores those that do not concern it.
#[derive(Clone, Copy, Debug)]
pub enum Any {}

impl<const OPTION: i32> Reads<OPTION> for Any {}
impl<C> For<C> for Any {}

/// Settings for the kind of call `C`, as from [`Summarize::new`].
///
/// Setting one again replaces its value, except that lists grow. A value that makes no sense is
/// refused by the call. A panic in a callback stops the call, and then goes on in the caller.
#[derive(Clone)]
#[must_use]
pub struct Options<C = Any> {
    pub(crate) values: Vec<(i32, Value)>,
    pub(crate) token: Option<CancelToken>,
    pub(crate) on_progress: Option<OnProgress>,
    pub(crate) on_output: Option<OnOutput>,
    call: PhantomData<fn() -> C>,
}

impl Options {
    /// The defaults, for any call. Nothing then checks that the call reads what is set.
    pub fn new() -> Self {
        Self::empty()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::empty()
    }
}

impl<C> Options<C> {
    fn empty() -> Self {
        Self {
            values: Vec::new(),
            token: None,
            on_progress: None,
            on_output: None,
            call: PhantomData,
        }
    }

    /// Lets `token` stop long calls.
    pub fn cancel(mut self, token: &CancelToken) -> Self
    where
        C: Reads<MONITOR>,
    {
        self.token = Some(token.clone());
        self
    }

    /// Called per chunk of work.
    pub fn on_progress(mut self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self
    where
        C: Reads<MONITOR>,
    {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// Gets what programs write, in pieces that need not be whole lines.
    pub fn on_output(mut self, callback: impl Fn(Stream, &[u8]) + Send + Sync + 'static) -> Self
    where
        C: Reads<OUTPUT>,
    {
        self.on_output = Some(Arc::new(callback));
        self
    }

    pub(crate) fn with(mut self, option: i32, value: Value) -> Self {
        self.values.push((option, value));
        self
    }
}

// Without the values, among which may be a secret key.
impl<C> fmt::Debug for Options<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Options").finish_non_exhaustive()
    }
}
