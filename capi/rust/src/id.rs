//! Which run of which benchmark a profile belongs to.

use crate::handle::{as_text, c_string, lent_bytes, make, Owned, Shared, Words};
use crate::Result;
use perfkit_sys::*;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The last parts of a [`ProfileId`], which differ between rustc-perf's layouts.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Layout<'a> {
    /// The layout in use today.
    Current {
        /// Such as "x86_64-unknown-linux-gnu".
        target: &'a str,
        /// "llvm" or "cranelift".
        backend: &'a str,
        /// `None` is the older key without that folder.
        frontend_threads: Option<u32>,
    },
    /// The layout before it.
    Legacy {
        /// `None` is the highest that is stored.
        collection: Option<u64>,
    },
}

/// A profile's place in a store, in rustc-perf's words. Two are equal if they lead to the same key.
#[derive(Clone)]
pub struct ProfileId {
    pub(crate) handle: Shared<perfkit_id>,
    /// The key, or without one the parts.
    name: String,
}

impl PartialEq for ProfileId {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for ProfileId {}

impl Ord for ProfileId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for ProfileId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ProfileId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for ProfileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ProfileId").field(&self.name).finish()
    }
}

impl fmt::Display for ProfileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

impl ProfileId {
    /// `profile` is such as "check", and `scenario` such as "incr-patched: add fn".
    pub fn new(
        artifact: &str,
        benchmark: &str,
        profile: &str,
        scenario: &str,
        layout: Layout<'_>,
    ) -> Result<Self> {
        let parts = [artifact, benchmark, profile, scenario];
        let words = Words::new(parts)?;
        let [artifact, benchmark, profile, scenario] = [0, 1, 2, 3].map(|at| words.pointers[at]);
        match layout {
            Layout::Current { target, backend, frontend_threads } => {
                let (target, backend) = (c_string(target)?, c_string(backend)?);
                let threads = frontend_threads.map_or(-1, i64::from);
                make(|out, error| unsafe {
                    perfkit_id_new(
                        artifact,
                        benchmark,
                        profile,
                        scenario,
                        target.as_ptr(),
                        backend.as_ptr(),
                        threads,
                        out,
                        error,
                    )
                })
            }
            Layout::Legacy { collection } => {
                // The library refuses any negative number but -1 as out of range.
                let number = collection.map_or(-1, |number| number.try_into().unwrap_or(i64::MIN));
                make(|out, error| unsafe {
                    perfkit_id_new_legacy(
                        artifact, benchmark, profile, scenario, number, out, error,
                    )
                })
            }
        }
        .map(|handle| Self::named(handle, &parts))
    }

    fn named(handle: Owned<perfkit_id>, parts: &[&str]) -> Self {
        let key = as_text(lent_bytes(&handle, perfkit_id_key));
        let name = if key.is_empty() { parts.join(", ") } else { key.into() };
        Self { handle: handle.into(), name }
    }

    /// From the key that a listing gave.
    pub fn from_key(key: &str) -> Result<Self> {
        let key = c_string(key)?;
        make(|out, error| unsafe { perfkit_id_from_key(key.as_ptr(), out, error) })
            .map(|handle| Self::named(handle, &[]))
    }

    /// `None` in the legacy layout without a collection.
    pub fn key(&self) -> Option<&str> {
        Some(as_text(lent_bytes(&self.handle, perfkit_id_key))).filter(|key| !key.is_empty())
    }
}
