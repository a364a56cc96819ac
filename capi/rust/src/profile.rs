//! Self-profiles, their events, and sets of them.

use crate::call::Call;
use crate::findings::table_of;
use crate::handle::{c_string, check, or_null, Owned, Shared};
use crate::options::{self, For};
use crate::{
    ArrowStream, CallTree, Diagnostic, Findings, Input, Options, Output, Result, Source, Summary,
    Table,
};
use perfkit_sys::*;
use std::iter::FusedIterator;
use std::path::Path;

/// What one run of rustc or clang recorded.
#[derive(Clone, Debug)]
pub struct Profile(pub(crate) Shared<perfkit_profile>);

impl Profile {
    /// Plain or compressed. The path may lack its extensions.
    pub fn open(
        path: impl AsRef<Path>,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Self> {
        let path = c_string(path.as_ref())?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_profile_open(path.as_ptr(), options, out, error)
            })
            .map(Self)
    }

    /// Plain or compressed.
    pub fn read(source: &Source, options: &Options<impl For<options::Load>>) -> Result<Self> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_profile_read(source.0.get(), options, out, error)
            })
            .map(Self)
    }

    /// One row: name, event_count, unit, cmd, process_id, start_time and so on.
    pub fn facts(&self) -> Result<Table> {
        table_of(&self.0, "facts", perfkit_profile_table)
    }

    /// Damage that did not stop the opening.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Diagnostic::all_in(table_of(&self.0, "diagnostics", perfkit_profile_table)?)
    }

    /// The events in the order of the file, in batches.
    pub fn events(&self, options: &Options<impl For<options::Events>>) -> Result<Events> {
        let call = Call::new(options)?;
        let reader: Owned<_> = call.make(|options, out, error| unsafe {
            perfkit_events_open(self.0.get(), options, out, error)
        })?;
        let diagnostics =
            Diagnostic::all_in(table_of(&reader, "diagnostics", perfkit_events_table)?)?;
        Ok(Events { reader: Some(reader), call, diagnostics })
    }

    /// The same for Arrow. A panic in the progress callback only fails the stream.
    pub fn events_to_arrow(
        &self,
        options: &Options<impl For<options::Events>>,
    ) -> Result<ArrowStream> {
        let call = Call::new(options)?;
        ArrowStream::fill(|stream| {
            call.check(|options, error| unsafe {
                perfkit_profile_export_events(self.0.get(), options, stream, error)
            })
        })
    }

    /// Where the time went.
    pub fn summary(&self, options: &Options<impl For<options::Summarize>>) -> Result<Summary> {
        self.to_set()?.summary(options)
    }

    /// A set of this one profile, for trees, traces and reports.
    pub fn to_set(&self) -> Result<ProfileSet> {
        let mut set = ProfileSet::new(&Options::new())?;
        set.add_profile(self)?;
        Ok(set)
    }

    /// HTML: which thread worked on which codegen unit, and when.
    pub fn write_schedule<'a>(
        &self,
        to: impl Into<Output<'a>>,
        base: Option<&Profile>,
        options: &Options<impl For<options::Schedule>>,
    ) -> Result<Findings> {
        let base = or_null(base.map(|base| &*base.0));
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_render_schedule(self.0.get(), base, options, sink, out, error)
            })
            .map(Findings)
        })
    }

    /// For a web server: `view` is "crox", "flamegraph" or "codegen-schedule". The table "facts"
    /// has file_name, content_type and is_download.
    pub fn write_view<'a>(
        &self,
        view: &str,
        to: impl Into<Output<'a>>,
        base: Option<&Profile>,
        options: &Options<impl For<options::View>>,
    ) -> Result<Findings> {
        let (view, base) = (c_string(view)?, or_null(base.map(|base| &*base.0)));
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_render_view(self.0.get(), base, view.as_ptr(), options, sink, out, error)
            })
            .map(Findings)
        })
    }
}

/// The batches of a profile's events. It ends after an error.
#[derive(Debug)]
pub struct Events {
    reader: Option<Owned<perfkit_events>>,
    call: Call,
    diagnostics: Vec<Diagnostic>,
}

impl Events {
    /// Damage to the profile, and with nesting, the intervals that were clipped or left out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Iterator for Events {
    type Item = Result<Table>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        let batch = self
            .call
            .find(|_, out, error| unsafe { perfkit_events_next(reader.get_mut(), out, error) })
            .transpose()?;
        self.reader = batch.is_ok().then_some(reader);
        Some(batch.map(Table))
    }
}

impl FusedIterator for Events {}

/// Profiles that are analysed as one, such as those of a build.
///
/// Members are opened only while they are analysed. A bad one is skipped with a diagnostic, and a
/// call fails if none is good.
#[derive(Debug)]
pub struct ProfileSet(Owned<perfkit_set>);

impl ProfileSet {
    /// An empty set, whose members will be read with these options.
    pub fn new(options: &Options<impl For<options::Load>>) -> Result<Self> {
        Call::new(options)?
            .make(|options, out, error| unsafe { perfkit_set_new(options, out, error) })
            .map(Self)
    }

    /// A file, or a folder's profiles at any depth.
    pub fn open(
        path: impl AsRef<Path>,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Self> {
        let mut set = Self::new(options)?;
        set.add(&path)?;
        Ok(set)
    }

    /// Adds a file, a folder's profiles, or a source.
    pub fn add<'a>(&mut self, input: impl Into<Input<'a>>) -> Result<()> {
        let set = self.0.get_mut();
        match input.into() {
            Input::Source(source) => {
                check(|error| unsafe { perfkit_set_add_source(set, source.0.get(), error) })
            }
            Input::Path(path) => {
                let path = c_string(path)?;
                check(|error| unsafe { perfkit_set_add_path(set, path.as_ptr(), error) })
            }
        }
    }

    /// Adds a profile that is open already.
    pub fn add_profile(&mut self, profile: &Profile) -> Result<()> {
        check(|error| unsafe { perfkit_set_add_profile(self.0.get_mut(), profile.0.get(), error) })
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        unsafe { perfkit_set_size(self.0.get()) }
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Opens the members one by one.
    pub fn profiles<'a>(
        &'a self,
        options: &'a Options<impl For<options::Monitor>>,
    ) -> impl ExactSizeIterator<Item = Result<Profile>> + 'a {
        (0..self.len()).map(|index| {
            Call::new(options)?
                .make(|options, out, error| unsafe {
                    perfkit_set_profile(self.0.get(), index, options, out, error)
                })
                .map(Profile)
        })
    }

    /// Where the time went, in sum.
    pub fn summary(&self, options: &Options<impl For<options::Summarize>>) -> Result<Summary> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_set_summarize(self.0.get(), options, out, error)
            })
            .map(Summary)
    }

    /// Why the latest recorded build was slow, what to change, and what that saves: the tables
    /// "findings", "facts", "steps", "needs", "critical_path", "dependencies", "headers" and
    /// "fresh".
    pub fn explain(&self, options: &Options<impl For<options::Explain>>) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_set_explain(self.0.get(), options, out, error)
            })
            .map(Findings)
    }

    /// What changed from this set to `change`, with the tables of [`Summary::diff`]. A set that
    /// holds each crate several times counts as repeated runs.
    pub fn diff(
        &self,
        change: &ProfileSet,
        options: &Options<impl For<options::SetDiff>>,
    ) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_set_diff(self.0.get(), change.0.get(), options, out, error)
            })
            .map(Findings)
    }

    /// Medians and spreads over such runs: the table "rows".
    pub fn aggregate(&self, options: &Options<impl For<options::Aggregate>>) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_set_aggregate(self.0.get(), options, out, error)
            })
            .map(Findings)
    }

    /// The stacks of all members.
    pub fn call_tree(&self, options: &Options<impl For<options::Tree>>) -> Result<CallTree> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_set_tree(self.0.get(), options, out, error)
            })
            .map(CallTree)
    }

    /// For Chrome's or Perfetto's viewer. The table "facts" counts what was kept.
    pub fn write_trace<'a>(
        &self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::Trace>>,
    ) -> Result<Findings> {
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_render_trace(self.0.get(), options, sink, out, error)
            })
            .map(Findings)
        })
    }

    /// HTML: why a build is slow.
    pub fn write_report<'a>(
        &self,
        to: impl Into<Output<'a>>,
        base: Option<&ProfileSet>,
        options: &Options<impl For<options::Report>>,
    ) -> Result<Findings> {
        let base = or_null(base.map(|base| &base.0));
        to.into().receive(options, |call, sink| {
            call.make(|options, out, error| unsafe {
                perfkit_render_report(self.0.get(), base, options, sink, out, error)
            })
            .map(Findings)
        })
    }
}
