//! Stores of self-profiles, and the cache of their summaries.

use crate::backend::callbacks_for;
use crate::call::{Call, HeldPanic};
use crate::findings::table_of;
use crate::handle::{c_string, check, make, Owned, Shared, Words};
use crate::options::{self, For};
use crate::{Error, Options, Profile, ProfileId, Result, Source, StoreBackend, Summary, Table};
use perfkit_sys::*;
use std::ffi::{c_void, OsStr};
use std::path::Path;
use std::ptr;

/// Profiles by id, and any bytes by key. "Not stored" is `None` or `false`, not an error.
#[derive(Clone, Debug)]
pub struct Store(pub(crate) Shared<perfkit_store>);

struct Taking<'a> {
    take: &'a mut dyn FnMut(usize, Result<Option<Profile>>) -> Result<()>,
    outcome: Result<()>,
    held: &'a HeldPanic,
}

unsafe extern "C" fn hand_over(
    context: *mut c_void,
    index: usize,
    profile: *mut perfkit_profile,
    error: *mut perfkit_error,
) -> i32 {
    // SAFETY: `get_many` leaves the context alone during the call, which runs this on its own
    // thread. The two handles are ours to free.
    let (taking, profile, error) =
        unsafe { (&mut *context.cast::<Taking<'_>>(), Owned::adopt(profile), Owned::adopt(error)) };
    let loaded = error.map_or(Ok(profile.map(|each| Profile(each.into()))), |error| {
        Err(Error::from_handle(&error))
    });
    taking.held.guard(|| {
        taking.outcome = (taking.take)(index, loaded);
        taking.outcome.is_ok()
    })
}

impl Store {
    /// A folder, or a `file://`, `s3://`, `gs://` or read-only `http(s)://` URL. Contacts no host.
    pub fn open(
        location: impl AsRef<OsStr>,
        options: &Options<impl For<options::Store>>,
    ) -> Result<Self> {
        let location = c_string(location)?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_store_open(location.as_ptr(), options, out, error)
            })
            .map(Self)
    }

    /// `name` is for messages. Profiles go in snappy-framed, as in a bucket.
    pub fn from_backend(name: &str, backend: impl StoreBackend) -> Result<Self> {
        let name = c_string(name)?;
        let callbacks = callbacks_for(backend);
        make(|out, error| unsafe {
            perfkit_store_from_callbacks(name.as_ptr(), &callbacks, out, error)
        })
        .map(|store| Self(store.into()))
    }

    /// Replaces any profile with that id. Anything but a whole profile is refused.
    pub fn put(
        &self,
        id: &ProfileId,
        profile: &Source,
        options: &Options<impl For<options::Load>>,
    ) -> Result<()> {
        Call::new(options)?.check(|options, error| unsafe {
            perfkit_store_put(self.0.get(), id.handle.get(), profile.0.get(), options, error)
        })
    }

    /// Loads a profile.
    pub fn get(
        &self,
        id: &ProfileId,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Option<Profile>> {
        let found = Call::new(options)?.find(|options, out, error| unsafe {
            perfkit_store_get(self.0.get(), id.handle.get(), options, out, error)
        })?;
        Ok(found.map(Profile))
    }

    /// The bytes that rustc wrote: unpacked, but not parsed.
    pub fn get_raw(
        &self,
        id: &ProfileId,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Option<Source>> {
        let found = Call::new(options)?.find(|options, out, error| unsafe {
            perfkit_store_get_raw(self.0.get(), id.handle.get(), options, out, error)
        })?;
        Ok(found.map(Source))
    }

    /// Whether there was a profile to remove.
    pub fn remove(
        &self,
        id: &ProfileId,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<bool> {
        Call::new(options)?.ask(|options, out, error| unsafe {
            perfkit_store_remove(self.0.get(), id.handle.get(), options, out, error)
        })
    }

    /// One row per profile: its key, its size and the parts of its id. `None` matches all.
    pub fn list(
        &self,
        artifact: Option<&str>,
        benchmark: Option<&str>,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<Table> {
        let [artifact, benchmark] =
            [artifact.map(c_string).transpose()?, benchmark.map(c_string).transpose()?];
        let [artifact, benchmark] = [&artifact, &benchmark]
            .map(|filter| filter.as_ref().map_or(ptr::null(), |text| text.as_ptr()));
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_store_list(self.0.get(), artifact, benchmark, options, out, error)
            })
            .map(Table)
    }

    /// Stores several files at once. Gives for each its key, or the error that kept it out.
    pub fn put_many<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a ProfileId, impl AsRef<Path>)>,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Vec<Result<String>>> {
        let (ids, paths): (Vec<&ProfileId>, Vec<_>) = files.into_iter().unzip();
        let handles: Vec<_> = ids.iter().map(|id| id.handle.get()).collect();
        let words = Words::new(paths.iter().map(AsRef::<Path>::as_ref))?;
        let mut failures = vec![ptr::null_mut(); ids.len()];
        Call::new(options)?.check(|options, error| unsafe {
            perfkit_store_put_many(
                self.0.get(),
                handles.as_ptr(),
                words.pointers.as_ptr(),
                ids.len(),
                options,
                failures.as_mut_ptr(),
                error,
            )
        })?;
        // SAFETY: the library leaves null or a new error in each place.
        let failures = failures.into_iter().map(|failure| unsafe { Owned::adopt(failure) });
        let keys = ids.iter().zip(failures).map(|(id, failure)| match failure {
            Some(error) => Err(Error::from_handle(&error)),
            None => Ok(id.key().unwrap_or_default().to_owned()),
        });
        Ok(keys.collect())
    }

    /// Calls `take` for each id in order, with its index and what [`get`](Self::get) would give,
    /// while the next few load. An error from `take` ends the call.
    pub fn get_many<'a>(
        &self,
        ids: impl IntoIterator<Item = &'a ProfileId>,
        options: &Options<impl For<options::Load>>,
        mut take: impl FnMut(usize, Result<Option<Profile>>) -> Result<()>,
    ) -> Result<()> {
        let ids: Vec<_> = ids.into_iter().map(|id| id.handle.get()).collect();
        let call = Call::new(options)?;
        let mut taking = Taking { take: &mut take, outcome: Ok(()), held: call.held_panic() };
        let context = ptr::from_mut(&mut taking).cast();
        let outcome = call.check(|options, error| unsafe {
            perfkit_store_get_many(
                self.0.get(),
                ids.as_ptr(),
                ids.len(),
                options,
                Some(hand_over),
                context,
                error,
            )
        });
        taking.outcome.and(outcome)
    }

    /// Stores any bytes, as they are.
    pub fn put_object(
        &self,
        key: &str,
        bytes: &Source,
        options: &Options<impl For<options::Load>>,
    ) -> Result<()> {
        let key = c_string(key)?;
        Call::new(options)?.check(|options, error| unsafe {
            perfkit_store_put_object(self.0.get(), key.as_ptr(), bytes.0.get(), options, error)
        })
    }

    /// An object's bytes, as they are.
    pub fn get_object(
        &self,
        key: &str,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Option<Source>> {
        let key = c_string(key)?;
        let found = Call::new(options)?.find(|options, out, error| unsafe {
            perfkit_store_get_object(self.0.get(), key.as_ptr(), options, out, error)
        })?;
        Ok(found.map(Source))
    }

    /// Whether the object is stored.
    pub fn has_object(
        &self,
        key: &str,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<bool> {
        let key = c_string(key)?;
        Call::new(options)?.ask(|options, out, error| unsafe {
            perfkit_store_has_object(self.0.get(), key.as_ptr(), options, out, error)
        })
    }

    /// Removing what is not stored succeeds.
    pub fn remove_object(
        &self,
        key: &str,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<()> {
        let key = c_string(key)?;
        Call::new(options)?.check(|options, error| unsafe {
            perfkit_store_remove_object(self.0.get(), key.as_ptr(), options, error)
        })
    }

    /// key and size, sorted by key.
    pub fn list_objects(
        &self,
        prefix: &str,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<Table> {
        let prefix = c_string(prefix)?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_store_list_objects(self.0.get(), prefix.as_ptr(), options, out, error)
            })
            .map(Table)
    }
}

/// Keeps the summaries of those profiles of a store that were asked for last.
#[derive(Clone, Debug)]
pub struct SummaryCache(Shared<perfkit_cache>);

impl SummaryCache {
    /// With room for `capacity` summaries.
    pub fn new(
        store: &Store,
        capacity: usize,
        options: &Options<impl For<options::Cache>>,
    ) -> Result<Self> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_cache_new(store.0.get(), capacity, options, out, error)
            })
            .map(Self)
    }

    /// `None` for "not stored". Concurrent calls for one id share one load.
    pub fn get(
        &self,
        id: &ProfileId,
        options: &Options<impl For<options::Monitor>>,
    ) -> Result<Option<Summary>> {
        let found = Call::new(options)?.find(|options, out, error| unsafe {
            perfkit_cache_get(self.0.get(), id.handle.get(), options, out, error)
        })?;
        Ok(found.map(Summary))
    }

    /// For a profile that was replaced or removed.
    pub fn forget(&self, id: &ProfileId) -> Result<()> {
        check(|error| unsafe { perfkit_cache_forget(self.0.get(), id.handle.get(), error) })
    }

    /// One row: hits, misses and entries.
    pub fn facts(&self) -> Result<Table> {
        table_of(&self.0, "facts", perfkit_cache_table)
    }
}
