//! The calls that run programs. A command is a list of words, which no shell sees.

use crate::bytes::paths_and_sources;
use crate::call::Call;
use crate::handle::{c_string, ErrorSlot, Handle, Shared, Words};
use crate::options::Value;
use crate::options::{self, For};
use crate::{Costs, Findings, Input, Options, Output, Result, Stage};
use perfkit_sys::*;
use std::ffi::{c_char, CStr, CString, OsStr};
use std::path::Path;
use std::ptr;

type Strings = *const *const c_char;
type Run<H> = unsafe extern "C" fn(
    Strings,
    usize,
    *const c_char,
    *const perfkit_options,
    *mut *mut H,
    ErrorSlot,
) -> perfkit_status;
type Merge = unsafe extern "C" fn(
    Strings,
    usize,
    *const *const perfkit_source,
    usize,
    *const perfkit_options,
    *mut perfkit_sink,
    *mut *mut perfkit_result,
    ErrorSlot,
) -> perfkit_status;

fn run_into<H: Handle, C>(
    run: Run<H>,
    command: Words,
    folder: &Path,
    options: &Options<C>,
) -> Result<Shared<H>> {
    let (words, folder) = (&command.pointers, c_string(folder)?);
    Call::new(options)?.make(|options, out, error| unsafe {
        run(words.as_ptr(), words.len(), folder.as_ptr(), options, out, error)
    })
}

/// Profiles every run of rustc or clang in a build, into `folder`.
///
/// A build that fails is `Ok` too. The tables are "facts" (exit_code or signal, timed_out,
/// wall_time) and "profiles".
pub fn record(
    command: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: impl AsRef<Path>,
    options: &Options<impl For<options::Record>>,
) -> Result<Findings> {
    run_into(perfkit_record, Words::new(command)?, folder.as_ref(), options).map(Findings)
}

/// Counts a command into `folder`, which can then serve as a baseline.
pub fn run_valgrind(
    command: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: impl AsRef<Path>,
    options: &Options<impl For<options::Valgrind>>,
) -> Result<Costs> {
    run_into(perfkit_valgrind_run, Words::new(command)?, folder.as_ref(), options).map(Costs)
}

fn merge_with<'a, C>(
    merge: Merge,
    inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    to: Output<'_>,
    options: &Options<C>,
) -> Result<Findings> {
    let (words, sources) = paths_and_sources(inputs)?;
    let paths = &words.pointers;
    to.receive(options, |call, sink| {
        call.make(|options, out, error| unsafe {
            merge(
                paths.as_ptr(),
                paths.len(),
                sources.as_ptr(),
                sources.len(),
                options,
                sink,
                out,
                error,
            )
        })
        .map(Findings)
    })
}

/// Merges LLVM's raw profiles into a .profdata file, or GCC's .gcda files into a folder.
/// The tables are "facts" and "skipped".
pub fn merge_pgo<'a, 'b>(
    inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    to: impl Into<Output<'b>>,
    options: &Options<impl For<options::Merge>>,
) -> Result<Findings> {
    merge_with(perfkit_merge_pgo, inputs, to.into(), options)
}

/// Merges BOLT's .fdata files, or perf's samples, into one. The tables are "facts" and "skipped".
pub fn merge_bolt<'a, 'b>(
    inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    to: impl Into<Output<'b>>,
    options: &Options<impl For<options::Merge>>,
) -> Result<Findings> {
    merge_with(perfkit_merge_bolt, inputs, to.into(), options)
}

/// The library takes one profile as a path or else as a source.
fn path_or_source(input: Input<'_>) -> Result<(Option<CString>, *const perfkit_source)> {
    Ok(match input {
        Input::Path(path) => (Some(c_string(path)?), ptr::null()),
        Input::Source(source) => (None, source.0.get()),
    })
}

fn text_or_null(text: &Option<CString>) -> *const c_char {
    text.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

/// What a raw, indexed or .fdata profile holds. The tables are "functions" and "facts".
pub fn show_pgo<'a>(
    profile: impl Into<Input<'a>>,
    options: &Options<impl For<options::ShowPgo>>,
) -> Result<Findings> {
    let (path, source) = path_or_source(profile.into())?;
    Call::new(options)?
        .make(|options, out, error| unsafe {
            perfkit_pgo_show(text_or_null(&path), source, options, out, error)
        })
        .map(Findings)
}

/// How far two profiles overlap, and which of the base's counts no longer fit the change's code.
/// The tables are "functions", "facts" and "gates".
pub fn compare_pgo<'a, 'b>(
    base: impl Into<Input<'a>>,
    change: impl Into<Input<'b>>,
    options: &Options<impl For<options::ComparePgo>>,
) -> Result<Findings> {
    let (base, base_source) = path_or_source(base.into())?;
    let (change, change_source) = path_or_source(change.into())?;
    let (base, change) = (text_or_null(&base), text_or_null(&change));
    Call::new(options)?
        .make(|options, out, error| unsafe {
            perfkit_pgo_compare(base, base_source, change, change_source, options, out, error)
        })
        .map(Findings)
}

/// Runs stages of the recipe in a TOML file. The tables are "benchmarks", "profiles", "facts",
/// "stale" and "gates". It stops at a gate that does not pass, so ask for the verdict.
pub fn run_pipeline(
    recipe: impl AsRef<Path>,
    stages: &[Stage],
    options: &Options<impl For<options::Pipeline>>,
) -> Result<Findings> {
    let recipe = c_string(recipe.as_ref())?;
    let stages = Value::list(stages.iter().map(|stage| stage.word()));
    let mut call = Call::new(options)?;
    call.set(PERFKIT_OPTION_STAGES, &stages)?;
    call.make(|options, out, error| unsafe {
        perfkit_pipeline_run(recipe.as_ptr(), options, out, error)
    })
    .map(Findings)
}

/// The compilers and profile tools on PATH: the table "rows".
pub fn doctor(options: &Options<impl For<options::Doctor>>) -> Result<Findings> {
    Call::new(options)?
        .make(|options, out, error| unsafe { perfkit_doctor(options, out, error) })
        .map(Findings)
}
