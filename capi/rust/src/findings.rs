//! What calls find, and how it prints.

use crate::handle::{c_string, items_at, lent_bytes, make, ErrorSlot, Handle, Owned, Shared};
use crate::records::{read_all, read_one, Record};
use crate::results::{CostComparison, Diff, Explanation, Gate, HistoryComparison, HistoryData};
use crate::{options, Result, Table, Verdict};
use perfkit_sys::*;
use std::ffi::c_char;
use std::fmt;

/// A way to print.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Format {
    /// For a terminal.
    Text = PERFKIT_FORMAT_TEXT,
    /// For a comment on a change.
    Markdown = PERFKIT_FORMAT_MARKDOWN,
    /// The main table.
    Csv = PERFKIT_FORMAT_CSV,
    /// All that the result holds.
    Json = PERFKIT_FORMAT_JSON,
}

/// Damage that did not stop a call.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diagnostic {
    /// For programs.
    pub code: String,
    /// For people.
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.message)
    }
}

impl Diagnostic {
    pub(crate) fn all_in(table: Table) -> Result<Vec<Self>> {
        table
            .rows()
            .map(|row| {
                Ok(Self { code: row.text("code")?.into(), message: row.text("message")?.into() })
            })
            .collect()
    }
}

macro_rules! printable {
    ($type:ty, $write:ident, $call:ident) => {
        impl $type {
            /// As the command prints it.
            pub fn write<'a>(
                &self,
                to: impl Into<crate::Output<'a>>,
                format: crate::Format,
                options: &crate::Options<impl crate::options::For<crate::options::$call>>,
            ) -> crate::Result<()> {
                to.into().receive(options, |call, sink| {
                    call.check(|options, error| unsafe {
                        $write(self.0.get(), format as i32, options, sink, error)
                    })
                })
            }

            /// The same in a string.
            pub fn to_text(
                &self,
                format: crate::Format,
                options: &crate::Options<impl crate::options::For<crate::options::$call>>,
            ) -> crate::Result<String> {
                let mut bytes = Vec::new();
                self.write(&mut bytes, format, options)?;
                Ok(String::from_utf8_lossy(&bytes).into_owned())
            }
        }
    };
}
pub(crate) use printable;

type PickTable<H> = unsafe extern "C" fn(
    *const H,
    *const c_char,
    *mut *mut perfkit_table,
    ErrorSlot,
) -> perfkit_status;

pub(crate) fn table_of<H: Handle>(
    handle: &Owned<H>,
    name: &str,
    pick: PickTable<H>,
) -> Result<Table> {
    let name = c_string(name)?;
    make(|out, error| unsafe { pick(handle.get(), name.as_ptr(), out, error) })
        .map(|table| Table(table.into()))
}

/// What a call found, to print, to take tables from, or to turn into a typed result.
///
/// A `to_` method for the result of another call is an [`InvalidArgument`](crate::ErrorKind).
#[derive(Clone)]
pub struct Findings(pub(crate) Shared<perfkit_result>);

printable!(Findings, perfkit_result_write, Print);

/// As [`Format::Text`], or else the error that writing that gives.
impl fmt::Display for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_text(Format::Text, &options::Print::new()) {
            Ok(text) => formatter.write_str(text.trim_end()),
            Err(error) => write!(formatter, "error: {error}"),
        }
    }
}

impl fmt::Debug for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Findings")
            .field("tables", &self.table_names())
            .field("verdict", &self.verdict())
            .finish()
    }
}

impl Findings {
    /// Whether this is a comparison whose gate tripped.
    pub fn tripped(&self) -> bool {
        unsafe { perfkit_result_tripped(self.0.get()) != 0 }
    }

    /// The names of its tables, with the main one first.
    pub fn table_names(&self) -> Vec<String> {
        let name_at = |index| {
            let mut length = 0;
            let start = unsafe { perfkit_result_table_name(self.0.get(), index, &mut length) };
            String::from_utf8_lossy(unsafe { items_at(start.cast(), length) }).into_owned()
        };
        (0..).map(name_at).take_while(|name| !name.is_empty()).collect()
    }

    /// The worst of a comparison's gates, or `None` without one. [`gates`](Self::gates) has each.
    pub fn verdict(&self) -> Option<Verdict> {
        match lent_bytes(&self.0, perfkit_result_verdict) {
            b"" => None,
            b"passed" => Some(Verdict::Passed),
            b"tripped" => Some(Verdict::Tripped),
            _ => Some(Verdict::Inconclusive),
        }
    }

    /// The verdict on each figure of a comparison or a pipeline.
    pub fn gates(&self) -> Result<Vec<Gate>> {
        read_all(Some(&self.table("gates")?), |name| self.table(name))
    }

    /// For what [`ProfileSet::explain`](crate::ProfileSet::explain) found.
    pub fn to_explanation(&self) -> Result<Explanation> {
        self.read_with_facts()
    }

    /// For the diff of two summaries or sets.
    pub fn to_diff(&self) -> Result<Diff> {
        self.read_with_facts()
    }

    /// For what [`Costs::compare`](crate::Costs::compare) found.
    pub fn to_cost_comparison(&self) -> Result<CostComparison> {
        self.read_with_facts()
    }

    /// For what [`History::show`](crate::History::show) found.
    pub fn to_history(&self) -> Result<HistoryData> {
        self.read_with_facts()
    }

    /// For the check or the diff of a [`History`](crate::History).
    pub fn to_history_comparison(&self) -> Result<HistoryComparison> {
        self.read_with_facts()
    }

    fn read_with_facts<T: Record>(&self) -> Result<T> {
        self.read(Some(&self.table("facts")?))
    }

    pub(crate) fn read<T: Record>(&self, facts: Option<&Table>) -> Result<T> {
        read_one(facts, |name| self.table(name))
    }

    /// One table, by name.
    pub fn table(&self, name: &str) -> Result<Table> {
        table_of(&self.0, name, perfkit_result_table)
    }

    /// Damage that did not stop the call.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Diagnostic::all_in(self.table("diagnostics")?)
    }
}
