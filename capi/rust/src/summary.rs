//! Where the time went.

use crate::call::Call;
use crate::findings::printable;
use crate::handle::{c_string, Shared};
use crate::options::{self, For};
use crate::records::read_one;
use crate::results::{SiteSummary, SummaryData};
use crate::{Diagnostic, Findings, Options, Output, Result, Source, Table};
use perfkit_sys::*;

/// The summary of a profile, or the sum of several.
#[derive(Clone, Debug)]
pub struct Summary(pub(crate) Shared<perfkit_summary>);

printable!(Summary, perfkit_summary_write, PrintRows);

impl Summary {
    /// From the JSON that perfkit or measureme wrote.
    pub fn read(source: &Source, options: &Options<impl For<options::Load>>) -> Result<Self> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_summary_read(source.0.get(), options, out, error)
            })
            .map(Self)
    }

    /// Its figures, as plain values.
    pub fn to_data(&self, options: &Options<impl For<options::Rows>>) -> Result<SummaryData> {
        read_one(Some(&self.table("facts", options)?), |name| self.table(name, options))
    }

    /// In the shape that rustc-perf's site serves.
    pub fn to_site(&self, options: &Options<impl For<options::Site>>) -> Result<SiteSummary> {
        let site = Call::new(options)?.make(|options, out, error| unsafe {
            perfkit_summary_site(self.0.get(), options, out, error)
        })?;
        Findings(site).read(None)
    }

    /// "rows", "remainder", "facts", "sections", "outside_compiler", "artifact_sizes", "crates",
    /// "phases" or "macros".
    pub fn table(&self, name: &str, options: &Options<impl For<options::Rows>>) -> Result<Table> {
        let name = c_string(name)?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_summary_table(self.0.get(), name.as_ptr(), options, out, error)
            })
            .map(Table)
    }

    /// Damage that did not stop the analysis, such as a member of a set that was skipped.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Diagnostic::all_in(self.table("diagnostics", &Options::new())?)
    }

    /// What changed from this summary to `change`. [`Findings::to_diff`] gives it as plain values.
    pub fn diff(
        &self,
        change: &Summary,
        options: &Options<impl For<options::Diff>>,
    ) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_summary_diff(self.0.get(), change.0.get(), options, out, error)
            })
            .map(Findings)
    }

    /// The JSON that rustc-perf's site serves.
    pub fn write_site_json<'a>(
        &self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::Site>>,
    ) -> Result<()> {
        to.into().receive(options, |call, sink| {
            call.check(|options, error| unsafe {
                perfkit_summary_write_site_json(self.0.get(), options, sink, error)
            })
        })
    }
}
