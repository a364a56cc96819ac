//! Results over commits.

use crate::bytes::paths_and_sources;
use crate::call::Call;
use crate::handle::c_string;
use crate::options::{self, For};
use crate::{Findings, Input, Options, Output, Result, Store};
use perfkit_sys::*;

/// The results that a store keeps of each commit. Any number of processes may share it.
#[derive(Clone, Copy, Debug)]
pub struct History<'s>(&'s Store);

impl Store {
    /// The history that lies in this store, beside its profiles.
    pub fn history(&self) -> History<'_> {
        History(self)
    }
}

impl History<'_> {
    /// Keeps Valgrind runs, recordings, or a pipeline's, Google Benchmark's or Bencher's JSON.
    pub fn add<'a>(
        self,
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
        options: &Options<impl For<options::HistoryAdd>>,
    ) -> Result<Findings> {
        let (words, sources) = paths_and_sources(inputs)?;
        let paths = &words.pointers;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_history_add(
                    self.store(),
                    paths.as_ptr(),
                    paths.len(),
                    sources.as_ptr(),
                    sources.len(),
                    options,
                    out,
                    error,
                )
            })
            .map(Findings)
    }

    /// The verdict on such results against the merge base's. The tables are "rows", "causes",
    /// "bases", "facts" and "gates".
    pub fn check<'a>(
        self,
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
        options: &Options<impl For<options::HistoryCheck>>,
    ) -> Result<Findings> {
        let (words, sources) = paths_and_sources(inputs)?;
        let paths = &words.pointers;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_history_check(
                    self.store(),
                    paths.as_ptr(),
                    paths.len(),
                    sources.as_ptr(),
                    sources.len(),
                    options,
                    out,
                    error,
                )
            })
            .map(Findings)
    }

    /// What moved between two stored commits.
    pub fn diff(
        self,
        base: &str,
        change: &str,
        options: &Options<impl For<options::HistoryDiff>>,
    ) -> Result<Findings> {
        let (base, change) = (c_string(base)?, c_string(change)?);
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_history_diff(
                    self.store(),
                    base.as_ptr(),
                    change.as_ptr(),
                    options,
                    out,
                    error,
                )
            })
            .map(Findings)
    }

    /// One branch, in the tables "points", "series", "changes", "causes" and "facts".
    pub fn show(self, options: &Options<impl For<options::HistoryShow>>) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_history_show(self.store(), options, out, error)
            })
            .map(Findings)
    }

    /// Every point as an Arrow file, or the latest commit in Bencher's format.
    pub fn export<'a>(
        self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::HistoryExport>>,
    ) -> Result<Findings> {
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_history_export(self.store(), options, sink, out, error)
            })
            .map(Findings)
        })
    }

    /// HTML: the changes, and a chart for each series.
    pub fn write_page<'a>(
        self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::HistoryPage>>,
    ) -> Result<Findings> {
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_render_history(self.store(), options, sink, out, error)
            })
            .map(Findings)
        })
    }

    /// Removes old detail. Every figure stays.
    pub fn prune(self, options: &Options<impl For<options::HistoryPrune>>) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_history_prune(self.store(), options, out, error)
            })
            .map(Findings)
    }

    fn store(self) -> *const perfkit_store {
        self.0 .0.get()
    }
}
