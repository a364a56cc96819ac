//! One call with options: its settings in the library's form, and its callbacks' panics.

use crate::handle::{
    c_string, check, find, items_at, make, or_null, text_at, ErrorSlot, Handle, Owned,
};
use crate::options::{OnOutput, OnProgress, Value};
use crate::{Options, Progress, Result, Stream};
use perfkit_sys::*;
use std::any::Any;
use std::ffi::{c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

/// Stops the calls that have it among their options. Clones share one flag, which stays set.
#[derive(Clone, Debug)]
pub struct CancelToken(Arc<Owned<perfkit_token>>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        let token = make(|token, error| unsafe { perfkit_token_new(token, error) });
        Self(Arc::new(token.expect("out of memory")))
    }

    /// One atomic store: safe from any thread, and from a signal handler.
    pub fn cancel(&self) {
        unsafe { perfkit_token_cancel(self.0.get()) }
    }
}

impl Default for CancelToken {
    fn default() -> Self {
        Self::new()
    }
}

/// A panic must not unwind through the library, so it waits here until the call has returned.
#[derive(Debug, Default)]
pub(crate) struct HeldPanic(Mutex<Option<Box<dyn Any + Send>>>);

impl HeldPanic {
    /// What a callback returns: 0 if `body` says to go on, and 1 if it says not to, or panics.
    pub fn guard(&self, body: impl FnOnce() -> bool) -> i32 {
        let goes_on = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(payload);
            false
        });
        i32::from(!goes_on)
    }

    pub fn resume(&self) {
        let held = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(payload) = held {
            panic::resume_unwind(payload);
        }
    }
}

pub(crate) fn into_context<T: Send + Sync + 'static>(value: T) -> *mut c_void {
    Box::into_raw(Box::new(value)).cast()
}

/// # Safety
/// `context` came from `into_context::<T>`, and this is its last use.
pub(crate) unsafe extern "C" fn drop_context<T>(context: *mut c_void) {
    drop(unsafe { Box::from_raw(context.cast::<T>()) });
}

type Context<Callback> = (Callback, Arc<HeldPanic>);

unsafe extern "C" fn report(
    context: *mut c_void,
    task: *const c_char,
    done: u64,
    total: u64,
) -> i32 {
    // SAFETY: `Call::new` pairs this function with such a context, and `task` lasts for the call.
    let ((callback, held), task) =
        unsafe { (&*context.cast::<Context<OnProgress>>(), text_at(task)) };
    held.guard(|| {
        callback(Progress { task, done, total: (total > 0).then_some(total) });
        true
    })
}

unsafe extern "C" fn relay(
    context: *mut c_void,
    stream: i32,
    bytes: *const c_void,
    size: usize,
) -> i32 {
    // SAFETY: as in `report`.
    let ((callback, held), bytes) =
        unsafe { (&*context.cast::<Context<OnOutput>>(), items_at(bytes.cast(), size)) };
    held.guard(|| {
        callback(if stream == 2 { Stream::Stderr } else { Stream::Stdout }, bytes);
        true
    })
}

type Settings = *const perfkit_options;

#[derive(Debug)]
pub(crate) struct Call {
    settings: Owned<perfkit_options>,
    held: Arc<HeldPanic>,
}

impl Call {
    pub fn new<C>(options: &Options<C>) -> Result<Self> {
        let settings = make(|settings, error| unsafe { perfkit_options_new(settings, error) })?;
        let mut call = Self { settings, held: Arc::default() };
        call.set(PERFKIT_OPTION_INHERIT_ENVIRONMENT, &Value::Flag(true))?;
        for (option, value) in &options.values {
            call.set(*option, value)?;
        }
        call.watch(options)?;
        Ok(call)
    }

    pub fn set(&mut self, option: i32, value: &Value) -> Result<()> {
        let to = self.settings.get_mut();
        match value {
            Value::Flag(flag) => check(|error| unsafe {
                perfkit_options_set_flag(to, option, i32::from(*flag), error)
            }),
            Value::Integer(number) => {
                check(|error| unsafe { perfkit_options_set_integer(to, option, *number, error) })
            }
            Value::Real(number) => {
                check(|error| unsafe { perfkit_options_set_real(to, option, *number, error) })
            }
            Value::Text(text) => {
                let text = c_string(text)?;
                check(|error| unsafe { perfkit_options_set_text(to, option, text.as_ptr(), error) })
            }
            Value::List(items) => items.iter().try_for_each(|item| {
                let item = c_string(item)?;
                check(|error| unsafe { perfkit_options_add_text(to, option, item.as_ptr(), error) })
            }),
        }
    }

    /// The library owns each context from here on, since a stream of events outlives the call.
    fn watch<C>(&mut self, options: &Options<C>) -> Result<()> {
        let to = self.settings.get_mut();
        let token = or_null(options.token.as_ref().map(|token| &*token.0));
        check(|error| unsafe { perfkit_options_set_token(to, token, error) })?;
        if let Some(callback) = options.on_progress.clone() {
            let context = into_context((callback, self.held.clone()));
            let destroy = drop_context::<Context<OnProgress>>;
            check(|error| unsafe {
                perfkit_options_set_progress(to, Some(report), context, Some(destroy), error)
            })?;
        }
        if let Some(callback) = options.on_output.clone() {
            let context = into_context((callback, self.held.clone()));
            let destroy = drop_context::<Context<OnOutput>>;
            check(|error| unsafe {
                perfkit_options_set_output(to, Some(relay), context, Some(destroy), error)
            })?;
        }
        Ok(())
    }

    pub fn held_panic(&self) -> &HeldPanic {
        &self.held
    }

    fn finish<T>(&self, outcome: T) -> T {
        self.held.resume();
        outcome
    }

    pub fn check(
        &self,
        function: impl FnOnce(Settings, ErrorSlot) -> perfkit_status,
    ) -> Result<()> {
        self.finish(check(|error| function(self.settings.get(), error)))
    }

    pub fn ask(
        &self,
        function: impl FnOnce(Settings, *mut i32, ErrorSlot) -> perfkit_status,
    ) -> Result<bool> {
        let mut answer = 0;
        self.check(|settings, error| function(settings, &mut answer, error))?;
        Ok(answer != 0)
    }

    pub fn find<H: Handle, T: From<Owned<H>>>(
        &self,
        function: impl FnOnce(Settings, *mut *mut H, ErrorSlot) -> perfkit_status,
    ) -> Result<Option<T>> {
        Ok(self.finish(find(|out, error| function(self.settings.get(), out, error)))?.map(T::from))
    }

    pub fn make<H: Handle, T: From<Owned<H>>>(
        &self,
        function: impl FnOnce(Settings, *mut *mut H, ErrorSlot) -> perfkit_status,
    ) -> Result<T> {
        self.finish(make(|out, error| function(self.settings.get(), out, error))).map(T::from)
    }
}
