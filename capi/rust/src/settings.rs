// Generated from capi/options.toml by `./dev generate`. Do not edit.

//! One method of [`Options`] for each numbered setting, and the words that some take.

use crate::options::{Options, Reads, Value};
use crate::remedy::Takes;
use perfkit_sys::*;
use std::ffi::OsStr;
use std::time::Duration;

/// What the rows of a summary are.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Grouping {
    /// `label`
    Label,
    /// `item`
    Item,
    /// `module`
    Module,
    /// `crate`
    Crate,
    /// `thread`
    Thread,
    /// `macro`
    Macro,
    /// `generic`
    Generic,
    /// `header`
    Header,
    /// `template`
    Template,
    /// `file`
    File,
}

impl Grouping {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Item => "item",
            Self::Module => "module",
            Self::Crate => "crate",
            Self::Thread => "thread",
            Self::Macro => "macro",
            Self::Generic => "generic",
            Self::Header => "header",
            Self::Template => "template",
            Self::File => "file",
        }
    }
}

/// Which viewer's format a trace has.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum TraceFormat {
    /// `chrome`
    Chrome,
    /// `perfetto`
    Perfetto,
}

impl TraceFormat {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Chrome => "chrome",
            Self::Perfetto => "perfetto",
        }
    }
}

/// Which of Valgrind's tools counts.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum ValgrindTool {
    /// `callgrind`
    Callgrind,
    /// `cachegrind`
    Cachegrind,
    /// `tracegrind`
    Tracegrind,
}

impl ValgrindTool {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Callgrind => "callgrind",
            Self::Cachegrind => "cachegrind",
            Self::Tracegrind => "tracegrind",
        }
    }
}

/// Which flags and environment a run under Valgrind starts from.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum ValgrindPreset {
    /// `repeatable`
    Repeatable,
    /// `codspeed`
    CodSpeed,
}

impl ValgrindPreset {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Repeatable => "repeatable",
            Self::CodSpeed => "codspeed",
        }
    }
}

/// Whose markers fold a pipeline's log.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum LogGroups {
    /// `none`
    None,
    /// `github`
    GitHub,
    /// `gitlab`
    GitLab,
    /// `azure`
    Azure,
}

impl LogGroups {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::GitHub => "github",
            Self::GitLab => "gitlab",
            Self::Azure => "azure",
        }
    }
}

/// Every point of a history as an Arrow file, or its latest commit in Bencher's format.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// `arrow`
    Arrow,
    /// `bencher`
    Bencher,
}

impl ExportFormat {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Arrow => "arrow",
            Self::Bencher => "bencher",
        }
    }
}

/// A part of a pipeline.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// `train`
    Train,
    /// `optimize`
    Optimize,
    /// `benchmark_baseline`
    BenchmarkBaseline,
    /// `benchmark_optimized`
    BenchmarkOptimized,
    /// `publish_profiles`
    PublishProfiles,
    /// `publish_benchmarks`
    PublishBenchmarks,
}

impl Stage {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Optimize => "optimize",
            Self::BenchmarkBaseline => "benchmark_baseline",
            Self::BenchmarkOptimized => "benchmark_optimized",
            Self::PublishProfiles => "publish_profiles",
            Self::PublishBenchmarks => "publish_benchmarks",
        }
    }
}

impl<C> Options<C> {
    /// Keeps what precedes broken framing.
    pub fn recover(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_RECOVER>,
    {
        self.with(PERFKIT_OPTION_RECOVER, Value::Flag(value))
    }

    /// Raises or lowers a limit, such as unpacked_bytes to "1GiB".
    pub fn limit(self, name: &str, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_LIMITS>,
    {
        self.with(PERFKIT_OPTION_LIMITS, Value::pair(name, value))
    }

    /// Where large inputs are unpacked. "/tmp" by default.
    pub fn temporary_directory(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY>,
    {
        self.with(PERFKIT_OPTION_TEMPORARY_DIRECTORY, Value::text(value))
    }

    /// What a summary's rows are. Labels by default.
    pub fn by(self, value: Grouping) -> Self
    where
        C: Reads<PERFKIT_OPTION_BY>,
    {
        self.with(PERFKIT_OPTION_BY, Value::text(value.word()))
    }

    /// By default or for 0, one per processor, and 8 for a store's batches.
    pub fn threads(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_THREADS>,
    {
        self.with(PERFKIT_OPTION_THREADS, Value::integer(value))
    }

    /// A diff leaves out labels that hold any of these.
    pub fn exclude(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_EXCLUDE>,
    {
        self.with(PERFKIT_OPTION_EXCLUDE, Value::list(value))
    }

    /// A gate: a comparison trips if its main measure grew by more percent.
    pub fn fail_above(self, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_FAIL_ABOVE>,
    {
        self.with(PERFKIT_OPTION_FAIL_ABOVE, Value::Real(value))
    }

    /// For the site's JSON: what the caller measured for the run, in seconds.
    pub fn metric(self, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_METRIC>,
    {
        self.with(PERFKIT_OPTION_METRIC, Value::Real(value))
    }

    /// Each input of a set is a run or a folder of runs, as for the command's diff and aggregate.
    pub fn separate_runs(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_SEPARATE_RUNS>,
    {
        self.with(PERFKIT_OPTION_SEPARATE_RUNS, Value::Flag(value))
    }

    /// A summary takes only the user's own crates.
    pub fn own(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_OWN>,
    {
        self.with(PERFKIT_OPTION_OWN, Value::Flag(value))
    }

    /// A summary takes only these crates or packages.
    pub fn crates(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_CRATES>,
    {
        self.with(PERFKIT_OPTION_CRATES, Value::list(value))
    }

    /// The most rows to keep. 0 is all.
    pub fn top(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_TOP>,
    {
        self.with(PERFKIT_OPTION_TOP, Value::integer(value))
    }

    /// A summary keeps the rows with this share or more.
    pub fn percent_above(self, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_PERCENT_ABOVE>,
    {
        self.with(PERFKIT_OPTION_PERCENT_ABOVE, Value::Real(value))
    }

    /// Of simulated counts, such as "Ir". The first by default.
    pub fn event(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_EVENT>,
    {
        self.with(PERFKIT_OPTION_EVENT, Value::text(value))
    }

    /// Orders functions by inclusive cost.
    pub fn by_inclusive(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_BY_INCLUSIVE>,
    {
        self.with(PERFKIT_OPTION_BY_INCLUSIVE, Value::Flag(value))
    }

    /// Ranks and cuts rows by CPU time, as the command does for people.
    pub fn by_cpu_time(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_BY_CPU_TIME>,
    {
        self.with(PERFKIT_OPTION_BY_CPU_TIME, Value::Flag(value))
    }

    /// Of the terminal that text is for. 0 is no limit.
    pub fn width(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_WIDTH>,
    {
        self.with(PERFKIT_OPTION_WIDTH, Value::integer(value))
    }

    /// Colours text.
    pub fn colour(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_COLOUR>,
    {
        self.with(PERFKIT_OPTION_COLOUR, Value::Flag(value))
    }

    /// Only this thread's events. All by default.
    pub fn thread_id(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_THREAD_ID>,
    {
        self.with(PERFKIT_OPTION_THREAD_ID, Value::integer(value))
    }

    /// The columns self_time, depth and parent. On by default.
    pub fn nesting(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_NESTING>,
    {
        self.with(PERFKIT_OPTION_NESTING, Value::Flag(value))
    }

    /// The column arguments. On by default.
    pub fn arguments(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_ARGUMENTS>,
    {
        self.with(PERFKIT_OPTION_ARGUMENTS, Value::Flag(value))
    }

    /// 65,536 by default.
    pub fn batch_rows(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_BATCH_ROWS>,
    {
        self.with(PERFKIT_OPTION_BATCH_ROWS, Value::integer(value))
    }

    /// Of a page or a flame graph.
    pub fn title(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_TITLE>,
    {
        self.with(PERFKIT_OPTION_TITLE, Value::text(value))
    }

    /// Chrome's by default.
    pub fn trace_format(self, value: TraceFormat) -> Self
    where
        C: Reads<PERFKIT_OPTION_TRACE_FORMAT>,
    {
        self.with(PERFKIT_OPTION_TRACE_FORMAT, Value::text(value.word()))
    }

    /// A trace's shortest interval, in microseconds.
    pub fn minimum_duration(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MINIMUM_DURATION>,
    {
        self.with(PERFKIT_OPTION_MINIMUM_DURATION, Value::integer(value))
    }

    /// A trace reuses the lanes of finished threads.
    pub fn collapse_threads(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_COLLAPSE_THREADS>,
    {
        self.with(PERFKIT_OPTION_COLLAPSE_THREADS, Value::Flag(value))
    }

    /// Of a trace, in bytes. No limit by default.
    pub fn max_size(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MAX_SIZE>,
    {
        self.with(PERFKIT_OPTION_MAX_SIZE, Value::integer(value))
    }

    /// Of folded stacks. No limit by default.
    pub fn max_stacks(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MAX_STACKS>,
    {
        self.with(PERFKIT_OPTION_MAX_STACKS, Value::integer(value))
    }

    /// Of a flame graph. 40,000 by default.
    pub fn max_frames(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MAX_FRAMES>,
    {
        self.with(PERFKIT_OPTION_MAX_FRAMES, Value::integer(value))
    }

    /// Of a tree from simulated counts. 20,000 by default.
    pub fn max_nodes(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MAX_NODES>,
    {
        self.with(PERFKIT_OPTION_MAX_NODES, Value::integer(value))
    }

    /// A schedule's least length, in milliseconds.
    pub fn force_width(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_FORCE_WIDTH>,
    {
        self.with(PERFKIT_OPTION_FORCE_WIDTH, Value::integer(value))
    }

    /// A setting of a profile's `write_view`, which is `perfkit_render_view` in C.
    pub fn query(self, name: &str, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_QUERY>,
    {
        self.with(PERFKIT_OPTION_QUERY, Value::pair(name, value))
    }

    /// Starts from AWS's variables and files.
    pub fn store_from_environment(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_STORE_FROM_ENVIRONMENT>,
    {
        self.with(PERFKIT_OPTION_STORE_FROM_ENVIRONMENT, Value::Flag(value))
    }

    /// A URL, in place of AWS or Google.
    pub fn endpoint(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_ENDPOINT>,
    {
        self.with(PERFKIT_OPTION_ENDPOINT, Value::text(value))
    }

    /// Of the bucket.
    pub fn region(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_REGION>,
    {
        self.with(PERFKIT_OPTION_REGION, Value::text(value))
    }

    /// Puts the bucket in the path. Chosen to fit by default.
    pub fn path_style(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_PATH_STYLE>,
    {
        self.with(PERFKIT_OPTION_PATH_STYLE, Value::Flag(value))
    }

    /// Requests are anonymous without a key.
    pub fn access_key_id(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_ACCESS_KEY_ID>,
    {
        self.with(PERFKIT_OPTION_ACCESS_KEY_ID, Value::text(value))
    }

    /// Goes with the key's id.
    pub fn secret_access_key(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_SECRET_ACCESS_KEY>,
    {
        self.with(PERFKIT_OPTION_SECRET_ACCESS_KEY, Value::text(value))
    }

    /// For a temporary key.
    pub fn session_token(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_SESSION_TOKEN>,
    {
        self.with(PERFKIT_OPTION_SESSION_TOKEN, Value::text(value))
    }

    /// Of what is stored.
    pub fn storage_class(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_STORAGE_CLASS>,
    {
        self.with(PERFKIT_OPTION_STORAGE_CLASS, Value::text(value))
    }

    /// Of an upload in parts. 64 MiB by default.
    pub fn part_bytes(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_PART_BYTES>,
    {
        self.with(PERFKIT_OPTION_PART_BYTES, Value::integer(value))
    }

    /// A file of certificates to trust.
    pub fn ca_bundle(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_CA_BUNDLE>,
    {
        self.with(PERFKIT_OPTION_CA_BUNDLE, Value::text(value))
    }

    /// A URL.
    pub fn proxy(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PROXY>,
    {
        self.with(PERFKIT_OPTION_PROXY, Value::text(value))
    }

    /// Hosts to reach directly.
    pub fn no_proxy(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_NO_PROXY>,
    {
        self.with(PERFKIT_OPTION_NO_PROXY, Value::text(value))
    }

    /// 30 seconds by default.
    pub fn network_timeout(self, value: Duration) -> Self
    where
        C: Reads<PERFKIT_OPTION_NETWORK_TIMEOUT_MS>,
    {
        self.with(PERFKIT_OPTION_NETWORK_TIMEOUT_MS, Value::milliseconds(value))
    }

    /// Per request. 4 by default.
    pub fn attempts(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_ATTEMPTS>,
    {
        self.with(PERFKIT_OPTION_ATTEMPTS, Value::integer(value))
    }

    /// Half a second by default.
    pub fn retry_delay(self, value: Duration) -> Self
    where
        C: Reads<PERFKIT_OPTION_RETRY_DELAY_MS>,
    {
        self.with(PERFKIT_OPTION_RETRY_DELAY_MS, Value::milliseconds(value))
    }

    /// Snappy-frames profiles in a folder too.
    pub fn compress_local(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_COMPRESS_LOCAL>,
    {
        self.with(PERFKIT_OPTION_COMPRESS_LOCAL, Value::Flag(value))
    }

    /// Lets anyone read what is stored.
    pub fn public_read(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_PUBLIC_READ>,
    {
        self.with(PERFKIT_OPTION_PUBLIC_READ, Value::Flag(value))
    }

    /// For `gs://`, an OAuth token instead of keys.
    pub fn bearer_token(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_BEARER_TOKEN>,
    {
        self.with(PERFKIT_OPTION_BEARER_TOKEN, Value::text(value))
    }

    /// Takes no credentials from the environment, as for a public bucket.
    pub fn anonymous(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_ANONYMOUS>,
    {
        self.with(PERFKIT_OPTION_ANONYMOUS, Value::Flag(value))
    }

    /// Starts from this process's variables. On by default in Python and Rust, and off in C.
    pub fn inherit_environment(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT>,
    {
        self.with(PERFKIT_OPTION_INHERIT_ENVIRONMENT, Value::Flag(value))
    }

    /// Sets a variable.
    pub fn env(self, name: &str, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_ENVIRONMENT>,
    {
        self.with(PERFKIT_OPTION_ENVIRONMENT, Value::pair(name, value))
    }

    /// Of a build, benchmark or training run.
    pub fn working_directory(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_WORKING_DIRECTORY>,
    {
        self.with(PERFKIT_OPTION_WORKING_DIRECTORY, Value::text(value))
    }

    /// For a build, benchmark or training run. None by default.
    pub fn timeout(self, value: Duration) -> Self
    where
        C: Reads<PERFKIT_OPTION_TIMEOUT_MS>,
    {
        self.with(PERFKIT_OPTION_TIMEOUT_MS, Value::milliseconds(value))
    }

    /// A file for a build, benchmark or training run to read.
    pub fn stdin(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_STDIN>,
    {
        self.with(PERFKIT_OPTION_STDIN, Value::text(value))
    }

    /// Records what it takes to find costly functions, generics and derives; for clang, finer
    /// events.
    pub fn items(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_ITEMS>,
    {
        self.with(PERFKIT_OPTION_ITEMS, Value::Flag(value))
    }

    /// For bash, in place of a command.
    pub fn shell_text(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_SHELL_TEXT>,
    {
        self.with(PERFKIT_OPTION_SHELL_TEXT, Value::text(value))
    }

    /// The program. "valgrind" by default.
    pub fn valgrind(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_VALGRIND>,
    {
        self.with(PERFKIT_OPTION_VALGRIND, Value::text(value))
    }

    /// Callgrind by default.
    pub fn valgrind_tool(self, value: ValgrindTool) -> Self
    where
        C: Reads<PERFKIT_OPTION_VALGRIND_TOOL>,
    {
        self.with(PERFKIT_OPTION_VALGRIND_TOOL, Value::text(value.word()))
    }

    /// Repeatable by default.
    pub fn valgrind_preset(self, value: ValgrindPreset) -> Self
    where
        C: Reads<PERFKIT_OPTION_VALGRIND_PRESET>,
    {
        self.with(PERFKIT_OPTION_VALGRIND_PRESET, Value::text(value.word()))
    }

    /// More flags.
    pub fn valgrind_flags(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_VALGRIND_FLAGS>,
    {
        self.with(PERFKIT_OPTION_VALGRIND_FLAGS, Value::list(value))
    }

    /// Counts only between the marks of regions.h.
    pub fn regions(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_REGIONS>,
    {
        self.with(PERFKIT_OPTION_REGIONS, Value::Flag(value))
    }

    /// On by default.
    pub fn simulate_caches(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_SIMULATE_CACHES>,
    {
        self.with(PERFKIT_OPTION_SIMULATE_CACHES, Value::Flag(value))
    }

    /// Inherited names that the benchmark keeps.
    pub fn passed_variables(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PASSED_VARIABLES>,
    {
        self.with(PERFKIT_OPTION_PASSED_VARIABLES, Value::list(value))
    }

    /// Folders in front of PATH.
    pub fn extra_path(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_EXTRA_PATH>,
    {
        self.with(PERFKIT_OPTION_EXTRA_PATH, Value::list(value))
    }

    /// Patterns of programs to run uncounted.
    pub fn skipped_children(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_SKIPPED_CHILDREN>,
    {
        self.with(PERFKIT_OPTION_SKIPPED_CHILDREN, Value::list(value))
    }

    /// How many runs to count. 1 by default.
    pub fn repeats(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_REPEATS>,
    {
        self.with(PERFKIT_OPTION_REPEATS, Value::integer(value))
    }

    /// Such as "1.5", "Cycles=1.5%" or "cgu_instructions=2".
    pub fn percent_gates(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PERCENT_GATES>,
    {
        self.with(PERFKIT_OPTION_PERCENT_GATES, Value::list(value))
    }

    /// Such as "5000" or "Ir=5k".
    pub fn count_gates(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_COUNT_GATES>,
    {
        self.with(PERFKIT_OPTION_COUNT_GATES, Value::list(value))
    }

    /// Fails the comparison if a gate is inconclusive.
    pub fn require_verdict(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_REQUIRE_VERDICT>,
    {
        self.with(PERFKIT_OPTION_REQUIRE_VERDICT, Value::Flag(value))
    }

    /// The crates or regions that the change removed, so that a gate does not miss them.
    pub fn removed(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_REMOVED>,
    {
        self.with(PERFKIT_OPTION_REMOVED, Value::list(value))
    }

    /// More inputs, by the start of their paths.
    pub fn prefixes(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PREFIXES>,
    {
        self.with(PERFKIT_OPTION_PREFIXES, Value::list(value))
    }

    /// Leaves out damaged inputs.
    pub fn skip_bad(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_SKIP_BAD>,
    {
        self.with(PERFKIT_OPTION_SKIP_BAD, Value::Flag(value))
    }

    /// Needs a file's path as the output.
    pub fn delete_inputs(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_DELETE_INPUTS>,
    {
        self.with(PERFKIT_OPTION_DELETE_INPUTS, Value::Flag(value))
    }

    /// On by default. Off leaves all summing to LLVM's tool.
    pub fn native(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_NATIVE>,
    {
        self.with(PERFKIT_OPTION_NATIVE, Value::Flag(value))
    }

    /// llvm-profdata, gcov-tool or merge-fdata. One that fits by default.
    pub fn merge_tool(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_MERGE_TOOL>,
    {
        self.with(PERFKIT_OPTION_MERGE_TOOL, Value::text(value))
    }

    /// More arguments for the merge tool.
    pub fn merge_arguments(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_MERGE_ARGUMENTS>,
    {
        self.with(PERFKIT_OPTION_MERGE_ARGUMENTS, Value::list(value))
    }

    /// The one that will read the result.
    pub fn compiler(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_COMPILER>,
    {
        self.with(PERFKIT_OPTION_COMPILER, Value::text(value))
    }

    /// A command to run first, summing as it goes.
    pub fn training(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_TRAINING>,
    {
        self.with(PERFKIT_OPTION_TRAINING, Value::list(value))
    }

    /// Of raw profiles, while training. 256 MiB by default.
    pub fn fold_above_bytes(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_FOLD_ABOVE_BYTES>,
    {
        self.with(PERFKIT_OPTION_FOLD_ABOVE_BYTES, Value::integer(value))
    }

    /// The program or library that BOLT's profile or a perf.data is of.
    pub fn program(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PROGRAM>,
    {
        self.with(PERFKIT_OPTION_PROGRAM, Value::text(value))
    }

    /// What converts a perf.data. The newest by default.
    pub fn llvm_bolt(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_LLVM_BOLT>,
    {
        self.with(PERFKIT_OPTION_LLVM_BOLT, Value::text(value))
    }

    /// A gate: two profiles' comparison trips if more percent of the base's counts no longer fit.
    pub fn max_stale(self, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_MAX_STALE>,
    {
        self.with(PERFKIT_OPTION_MAX_STALE, Value::Real(value))
    }

    /// Sets a variable of the recipe.
    pub fn variable(self, name: &str, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_VARIABLES>,
    {
        self.with(PERFKIT_OPTION_VARIABLES, Value::pair(name, value))
    }

    /// Changes nothing, and the result tells what would be done.
    pub fn dry_run(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_DRY_RUN>,
    {
        self.with(PERFKIT_OPTION_DRY_RUN, Value::Flag(value))
    }

    /// Does not resume an unfinished run.
    pub fn restart(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_RESTART>,
    {
        self.with(PERFKIT_OPTION_RESTART, Value::Flag(value))
    }

    /// Folds the log for a CI service. None by default.
    pub fn log_groups(self, value: LogGroups) -> Self
    where
        C: Reads<PERFKIT_OPTION_LOG_GROUPS>,
    {
        self.with(PERFKIT_OPTION_LOG_GROUPS, Value::text(value.word()))
    }

    /// Predicts the build on that many. As recorded by default.
    pub fn cores(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_CORES>,
    {
        self.with(PERFKIT_OPTION_CORES, Value::integer(value))
    }

    /// Predicts it with a step's or a crate's time multiplied, as by 0.5.
    pub fn what_if(self, name: &str, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_WHAT_IF>,
    {
        self.with(PERFKIT_OPTION_WHAT_IF, Value::pair(name, value.to_string()))
    }

    /// Predicts it without these packages.
    pub fn without(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_WITHOUT>,
    {
        self.with(PERFKIT_OPTION_WITHOUT, Value::list(value))
    }

    /// Predicts the rebuild after an edit to these crates or files.
    pub fn touch(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_TOUCH>,
    {
        self.with(PERFKIT_OPTION_TOUCH, Value::list(value))
    }

    /// Predicts a whole build of ninja's, with each fresh step as it last ran.
    pub fn clean(self, value: bool) -> Self
    where
        C: Reads<PERFKIT_OPTION_CLEAN>,
    {
        self.with(PERFKIT_OPTION_CLEAN, Value::Flag(value))
    }

    /// The one that was measured. git's HEAD by default.
    pub fn commit(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_COMMIT>,
    {
        self.with(PERFKIT_OPTION_COMMIT, Value::text(value))
    }

    /// Of that commit, if git does not know them.
    pub fn parents(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_PARENTS>,
    {
        self.with(PERFKIT_OPTION_PARENTS, Value::list(value))
    }

    /// Where to ask git. The current folder by default.
    pub fn repository(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_REPOSITORY>,
    {
        self.with(PERFKIT_OPTION_REPOSITORY, Value::text(value))
    }

    /// Tells one job's results from another's, and leads their series' names.
    pub fn name(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_NAME>,
    {
        self.with(PERFKIT_OPTION_NAME, Value::text(value))
    }

    /// Results of unlike machines are separate series. The processor's model by default.
    pub fn machine(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_MACHINE>,
    {
        self.with(PERFKIT_OPTION_MACHINE, Value::text(value))
    }

    /// The same for tools. Valgrind's version, or the recorded compiler's, by default.
    pub fn toolchain(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_TOOLCHAIN>,
    {
        self.with(PERFKIT_OPTION_TOOLCHAIN, Value::text(value))
    }

    /// Measures that get worse by falling.
    pub fn more_is_better(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_MORE_IS_BETTER>,
    {
        self.with(PERFKIT_OPTION_MORE_IS_BETTER, Value::list(value))
    }

    /// By default git's for adding, and the main one for reading.
    pub fn branch(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_BRANCH>,
    {
        self.with(PERFKIT_OPTION_BRANCH, Value::text(value))
    }

    /// In seconds since 1970. By default the commit's, or else now.
    pub fn time(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_TIME>,
    {
        self.with(PERFKIT_OPTION_TIME, Value::integer(value))
    }

    /// The branch or commit that a change goes into. By default the pull request's, or the main
    /// one.
    pub fn base(self, value: impl AsRef<OsStr>) -> Self
    where
        C: Reads<PERFKIT_OPTION_BASE>,
    {
        self.with(PERFKIT_OPTION_BASE, Value::text(value))
    }

    /// Only series whose name holds one of these.
    pub fn series(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_SERIES>,
    {
        self.with(PERFKIT_OPTION_SERIES, Value::list(value))
    }

    /// Only these measures, which then count as main ones.
    pub fn measures(self, value: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self
    where
        C: Reads<PERFKIT_OPTION_MEASURES>,
    {
        self.with(PERFKIT_OPTION_MEASURES, Value::list(value))
    }

    /// Only so many of the latest commits. 0 is all.
    pub fn last(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_LAST>,
    {
        self.with(PERFKIT_OPTION_LAST, Value::integer(value))
    }

    /// A smaller step or drift is no change. 1 by default.
    pub fn least_percent(self, value: f64) -> Self
    where
        C: Reads<PERFKIT_OPTION_LEAST_PERCENT>,
    {
        self.with(PERFKIT_OPTION_LEAST_PERCENT, Value::Real(value))
    }

    /// How many of the first changes get their causes. 50 by default.
    pub fn explained(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_EXPLAINED>,
    {
        self.with(PERFKIT_OPTION_EXPLAINED, Value::integer(value))
    }

    /// The latest commits whose detail stays. 100 by default.
    pub fn keep(self, value: u64) -> Self
    where
        C: Reads<PERFKIT_OPTION_KEEP>,
    {
        self.with(PERFKIT_OPTION_KEEP, Value::integer(value))
    }

    /// Arrow by default.
    pub fn export_format(self, value: ExportFormat) -> Self
    where
        C: Reads<PERFKIT_OPTION_EXPORT_FORMAT>,
    {
        self.with(PERFKIT_OPTION_EXPORT_FORMAT, Value::text(value.word()))
    }
}

#[rustfmt::skip]
pub(crate) const METHODS: &[(i32, &str, Takes)] = &[
    (PERFKIT_OPTION_RECOVER, "recover", Takes::Flag),
    (PERFKIT_OPTION_LIMITS, "limit", Takes::Pair),
    (PERFKIT_OPTION_TEMPORARY_DIRECTORY, "temporary_directory", Takes::Text),
    (PERFKIT_OPTION_BY, "by", Takes::Word(&[
        ("label", "Grouping::Label"),
        ("item", "Grouping::Item"),
        ("module", "Grouping::Module"),
        ("crate", "Grouping::Crate"),
        ("thread", "Grouping::Thread"),
        ("macro", "Grouping::Macro"),
        ("generic", "Grouping::Generic"),
        ("header", "Grouping::Header"),
        ("template", "Grouping::Template"),
        ("file", "Grouping::File"),
    ])),
    (PERFKIT_OPTION_THREADS, "threads", Takes::Integer),
    (PERFKIT_OPTION_EXCLUDE, "exclude", Takes::List),
    (PERFKIT_OPTION_FAIL_ABOVE, "fail_above", Takes::Real),
    (PERFKIT_OPTION_METRIC, "metric", Takes::Real),
    (PERFKIT_OPTION_SEPARATE_RUNS, "separate_runs", Takes::Flag),
    (PERFKIT_OPTION_OWN, "own", Takes::Flag),
    (PERFKIT_OPTION_CRATES, "crates", Takes::List),
    (PERFKIT_OPTION_TOP, "top", Takes::Integer),
    (PERFKIT_OPTION_PERCENT_ABOVE, "percent_above", Takes::Real),
    (PERFKIT_OPTION_EVENT, "event", Takes::Text),
    (PERFKIT_OPTION_BY_INCLUSIVE, "by_inclusive", Takes::Flag),
    (PERFKIT_OPTION_BY_CPU_TIME, "by_cpu_time", Takes::Flag),
    (PERFKIT_OPTION_WIDTH, "width", Takes::Integer),
    (PERFKIT_OPTION_COLOUR, "colour", Takes::Flag),
    (PERFKIT_OPTION_THREAD_ID, "thread_id", Takes::Integer),
    (PERFKIT_OPTION_NESTING, "nesting", Takes::Flag),
    (PERFKIT_OPTION_ARGUMENTS, "arguments", Takes::Flag),
    (PERFKIT_OPTION_BATCH_ROWS, "batch_rows", Takes::Integer),
    (PERFKIT_OPTION_TITLE, "title", Takes::Text),
    (PERFKIT_OPTION_TRACE_FORMAT, "trace_format", Takes::Word(&[
        ("chrome", "TraceFormat::Chrome"),
        ("perfetto", "TraceFormat::Perfetto"),
    ])),
    (PERFKIT_OPTION_MINIMUM_DURATION, "minimum_duration", Takes::Integer),
    (PERFKIT_OPTION_COLLAPSE_THREADS, "collapse_threads", Takes::Flag),
    (PERFKIT_OPTION_MAX_SIZE, "max_size", Takes::Integer),
    (PERFKIT_OPTION_MAX_STACKS, "max_stacks", Takes::Integer),
    (PERFKIT_OPTION_MAX_FRAMES, "max_frames", Takes::Integer),
    (PERFKIT_OPTION_MAX_NODES, "max_nodes", Takes::Integer),
    (PERFKIT_OPTION_FORCE_WIDTH, "force_width", Takes::Integer),
    (PERFKIT_OPTION_QUERY, "query", Takes::Pair),
    (PERFKIT_OPTION_STORE_FROM_ENVIRONMENT, "store_from_environment", Takes::Flag),
    (PERFKIT_OPTION_ENDPOINT, "endpoint", Takes::Text),
    (PERFKIT_OPTION_REGION, "region", Takes::Text),
    (PERFKIT_OPTION_PATH_STYLE, "path_style", Takes::Flag),
    (PERFKIT_OPTION_ACCESS_KEY_ID, "access_key_id", Takes::Text),
    (PERFKIT_OPTION_SECRET_ACCESS_KEY, "secret_access_key", Takes::Text),
    (PERFKIT_OPTION_SESSION_TOKEN, "session_token", Takes::Text),
    (PERFKIT_OPTION_STORAGE_CLASS, "storage_class", Takes::Text),
    (PERFKIT_OPTION_PART_BYTES, "part_bytes", Takes::Integer),
    (PERFKIT_OPTION_CA_BUNDLE, "ca_bundle", Takes::Text),
    (PERFKIT_OPTION_PROXY, "proxy", Takes::Text),
    (PERFKIT_OPTION_NO_PROXY, "no_proxy", Takes::Text),
    (PERFKIT_OPTION_NETWORK_TIMEOUT_MS, "network_timeout", Takes::Integer),
    (PERFKIT_OPTION_ATTEMPTS, "attempts", Takes::Integer),
    (PERFKIT_OPTION_RETRY_DELAY_MS, "retry_delay", Takes::Integer),
    (PERFKIT_OPTION_COMPRESS_LOCAL, "compress_local", Takes::Flag),
    (PERFKIT_OPTION_PUBLIC_READ, "public_read", Takes::Flag),
    (PERFKIT_OPTION_BEARER_TOKEN, "bearer_token", Takes::Text),
    (PERFKIT_OPTION_ANONYMOUS, "anonymous", Takes::Flag),
    (PERFKIT_OPTION_INHERIT_ENVIRONMENT, "inherit_environment", Takes::Flag),
    (PERFKIT_OPTION_ENVIRONMENT, "env", Takes::Pair),
    (PERFKIT_OPTION_WORKING_DIRECTORY, "working_directory", Takes::Text),
    (PERFKIT_OPTION_TIMEOUT_MS, "timeout", Takes::Integer),
    (PERFKIT_OPTION_STDIN, "stdin", Takes::Text),
    (PERFKIT_OPTION_ITEMS, "items", Takes::Flag),
    (PERFKIT_OPTION_SHELL_TEXT, "shell_text", Takes::Text),
    (PERFKIT_OPTION_VALGRIND, "valgrind", Takes::Text),
    (PERFKIT_OPTION_VALGRIND_TOOL, "valgrind_tool", Takes::Word(&[
        ("callgrind", "ValgrindTool::Callgrind"),
        ("cachegrind", "ValgrindTool::Cachegrind"),
        ("tracegrind", "ValgrindTool::Tracegrind"),
    ])),
    (PERFKIT_OPTION_VALGRIND_PRESET, "valgrind_preset", Takes::Word(&[
        ("repeatable", "ValgrindPreset::Repeatable"),
        ("codspeed", "ValgrindPreset::CodSpeed"),
    ])),
    (PERFKIT_OPTION_VALGRIND_FLAGS, "valgrind_flags", Takes::List),
    (PERFKIT_OPTION_REGIONS, "regions", Takes::Flag),
    (PERFKIT_OPTION_SIMULATE_CACHES, "simulate_caches", Takes::Flag),
    (PERFKIT_OPTION_PASSED_VARIABLES, "passed_variables", Takes::List),
    (PERFKIT_OPTION_EXTRA_PATH, "extra_path", Takes::List),
    (PERFKIT_OPTION_SKIPPED_CHILDREN, "skipped_children", Takes::List),
    (PERFKIT_OPTION_REPEATS, "repeats", Takes::Integer),
    (PERFKIT_OPTION_PERCENT_GATES, "percent_gates", Takes::List),
    (PERFKIT_OPTION_COUNT_GATES, "count_gates", Takes::List),
    (PERFKIT_OPTION_REQUIRE_VERDICT, "require_verdict", Takes::Flag),
    (PERFKIT_OPTION_REMOVED, "removed", Takes::List),
    (PERFKIT_OPTION_PREFIXES, "prefixes", Takes::List),
    (PERFKIT_OPTION_SKIP_BAD, "skip_bad", Takes::Flag),
    (PERFKIT_OPTION_DELETE_INPUTS, "delete_inputs", Takes::Flag),
    (PERFKIT_OPTION_NATIVE, "native", Takes::Flag),
    (PERFKIT_OPTION_MERGE_TOOL, "merge_tool", Takes::Text),
    (PERFKIT_OPTION_MERGE_ARGUMENTS, "merge_arguments", Takes::List),
    (PERFKIT_OPTION_COMPILER, "compiler", Takes::Text),
    (PERFKIT_OPTION_TRAINING, "training", Takes::List),
    (PERFKIT_OPTION_FOLD_ABOVE_BYTES, "fold_above_bytes", Takes::Integer),
    (PERFKIT_OPTION_PROGRAM, "program", Takes::Text),
    (PERFKIT_OPTION_LLVM_BOLT, "llvm_bolt", Takes::Text),
    (PERFKIT_OPTION_MAX_STALE, "max_stale", Takes::Real),
    (PERFKIT_OPTION_VARIABLES, "variable", Takes::Pair),
    (PERFKIT_OPTION_DRY_RUN, "dry_run", Takes::Flag),
    (PERFKIT_OPTION_RESTART, "restart", Takes::Flag),
    (PERFKIT_OPTION_LOG_GROUPS, "log_groups", Takes::Word(&[
        ("none", "LogGroups::None"),
        ("github", "LogGroups::GitHub"),
        ("gitlab", "LogGroups::GitLab"),
        ("azure", "LogGroups::Azure"),
    ])),
    (PERFKIT_OPTION_CORES, "cores", Takes::Integer),
    (PERFKIT_OPTION_WHAT_IF, "what_if", Takes::Pair),
    (PERFKIT_OPTION_WITHOUT, "without", Takes::List),
    (PERFKIT_OPTION_TOUCH, "touch", Takes::List),
    (PERFKIT_OPTION_CLEAN, "clean", Takes::Flag),
    (PERFKIT_OPTION_COMMIT, "commit", Takes::Text),
    (PERFKIT_OPTION_PARENTS, "parents", Takes::List),
    (PERFKIT_OPTION_REPOSITORY, "repository", Takes::Text),
    (PERFKIT_OPTION_NAME, "name", Takes::Text),
    (PERFKIT_OPTION_MACHINE, "machine", Takes::Text),
    (PERFKIT_OPTION_TOOLCHAIN, "toolchain", Takes::Text),
    (PERFKIT_OPTION_MORE_IS_BETTER, "more_is_better", Takes::List),
    (PERFKIT_OPTION_BRANCH, "branch", Takes::Text),
    (PERFKIT_OPTION_TIME, "time", Takes::Integer),
    (PERFKIT_OPTION_BASE, "base", Takes::Text),
    (PERFKIT_OPTION_SERIES, "series", Takes::List),
    (PERFKIT_OPTION_MEASURES, "measures", Takes::List),
    (PERFKIT_OPTION_LAST, "last", Takes::Integer),
    (PERFKIT_OPTION_LEAST_PERCENT, "least_percent", Takes::Real),
    (PERFKIT_OPTION_EXPLAINED, "explained", Takes::Integer),
    (PERFKIT_OPTION_KEEP, "keep", Takes::Integer),
    (PERFKIT_OPTION_EXPORT_FORMAT, "export_format", Takes::Word(&[
        ("arrow", "ExportFormat::Arrow"),
        ("bencher", "ExportFormat::Bencher"),
    ])),
];
