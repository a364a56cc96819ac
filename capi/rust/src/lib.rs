//! Measure and speed up compilers: rustc's self-profiles, Valgrind's counts, PGO and BOLT.
//!
//! ```no_run
//! use perfkit::{options, ProfileSet};
//!
//! let build = ProfileSet::open("target/profiles", &options::Load::new())?;
//! let explanation = build.explain(&options::Explain::new().cores(8))?.to_explanation()?;
//! for finding in explanation.findings {
//!     println!("{}: {}", finding.location, finding.advice);
//! }
//! # Ok::<(), perfkit::Error>(())
//! ```
//!
//! Every value keeps alive what it reads, so values may be dropped in any order. All but
//! [`ArrowStream`] and [`Output`] are `Send` and `Sync`.
#![warn(missing_debug_implementations, missing_docs, unsafe_op_in_unsafe_fn)]

// The `unsafe` blocks that only call the library all rest on the same grounds: each pointer comes
// from a live `Owned`, `CString` or slice, and a handle that the header takes without `const` is
// behind `&mut`. Any other block says why it is sound.

mod backend;
mod bytes;
mod call;
mod costs;
mod error;
mod findings;
mod handle;
mod history;
mod id;
pub mod options;
mod profile;
mod programs;
mod records;
mod remedy;
pub mod results;
mod settings;
mod store;
mod summary;
mod table;
mod tree;

pub use backend::StoreBackend;
pub use bytes::{Input, Output, Source};
pub use call::CancelToken;
pub use costs::Costs;
pub use error::{Error, ErrorKind, Result};
pub use findings::{Diagnostic, Findings, Format};
pub use history::History;
pub use id::{Layout, ProfileId};
pub use options::{Options, Progress, Stream};
pub use profile::{Events, Profile, ProfileSet};
pub use programs::{
    compare_pgo, doctor, merge_bolt, merge_pgo, record, run_pipeline, run_valgrind, show_pgo,
};
pub use remedy::Remedy;
pub use results::Verdict;
pub use settings::*;
pub use store::{Store, SummaryCache};
pub use summary::Summary;
pub use table::{ArrowStream, Cell, Column, Measure, Row, Table};
pub use tree::CallTree;

/// The version of the library that is linked, such as "0.1.0".
pub fn version() -> &'static str {
    // SAFETY: the version is a constant of the library.
    unsafe { handle::text_at(perfkit_sys::perfkit_version()) }
}

/// Whether the library was built with "network", for remote stores, with "drivers", for the calls
/// that run programs, or with "clang_traces".
pub fn has_feature(name: &str) -> bool {
    handle::c_string(name)
        .is_ok_and(|name| unsafe { perfkit_sys::perfkit_has_feature(name.as_ptr()) } != 0)
}
